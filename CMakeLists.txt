cmake_minimum_required(VERSION 3.20)
project(bdi_agent)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(geometry_msgs REQUIRED)
find_package(std_msgs REQUIRED)

file(GLOB interfaces CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES geometry_msgs std_msgs)

# rosidl has already installed a Python package of this name, so the source joins that folder.
set(python_package "${PYTHON_INSTALL_DIR}/${PROJECT_NAME}")
install(DIRECTORY bdi_agent/ DESTINATION "${python_package}" PATTERN __pycache__ EXCLUDE)
install(DIRECTORY config worlds DESTINATION "${python_package}")
install(DIRECTORY config launch worlds DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)

function(install_program name module destination)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/programs/${name}")
  file(GENERATE OUTPUT "${script}"
    CONTENT "#!/usr/bin/env python3\nfrom ${module} import main\n\nraise SystemExit(main())\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  install(PROGRAMS "${script}" DESTINATION "${destination}")
endfunction()

install_program(bdi bdi_agent.cli.main bin)
foreach(node perception deliberation planner executor skills actors brake detector referee
    builtin_world mind)
  install_program(${node} bdi_agent.nodes.${node} lib/${PROJECT_NAME})
endforeach()
install_program(rviz_console bdi_agent.nodes.rviz.node lib/${PROJECT_NAME})

# For `ros2 bdi`. rosidl writes the metadata of the name bdi_agent, so this has a name of its own.
set(metadata "${CMAKE_CURRENT_BINARY_DIR}/ros2bdi-0.dist-info")
file(WRITE "${metadata}/METADATA" "Metadata-Version: 2.1\nName: ros2bdi\nVersion: 0\n")
file(WRITE "${metadata}/entry_points.txt"
  "[ros2cli.command]\nbdi = bdi_agent.cli.ros2_command:BdiCommand\n")
install(DIRECTORY "${metadata}" DESTINATION "${PYTHON_INSTALL_DIR}")

# `ros2` always runs the system's Python, so setup.bash must add the environment that built us.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
cmake_path(GET Python3_EXECUTABLE PARENT_PATH python_folder)
if(EXISTS "${python_folder}/../pyvenv.cfg")
  set(hook "${CMAKE_CURRENT_BINARY_DIR}/virtual_environment.dsv")
  file(WRITE "${hook}" "prepend-non-duplicate;PYTHONPATH;${Python3_SITELIB}\n")
  ament_environment_hooks("${hook}")
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
