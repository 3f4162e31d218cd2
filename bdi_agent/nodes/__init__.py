"""The ROS 2 nodes and Gazebo glue: the only code that imports either."""
