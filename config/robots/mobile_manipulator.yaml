# Nav2, and an arm and a gripper under ros2_control. The names and angles are those of a
# TurtleBot 3 with an OpenMANIPULATOR-X. Extend it, and give your own postures.
extends: nav2

camera: {image: camera/image_raw, info: camera/camera_info}

actions:
  (stow):
    action: arm_controller/follow_joint_trajectory
    type: control_msgs/FollowJointTrajectory
    goal:
      trajectory:
        joint_names: [joint1, joint2, joint3, joint4]
        points: [{positions: [0, -1.0, 0.7, 0.3], time_from_start: 3s}]
    timeout: 20s
  (reach):
    action: arm_controller/follow_joint_trajectory
    type: control_msgs/FollowJointTrajectory
    goal:
      trajectory:
        joint_names: [joint1, joint2, joint3, joint4]
        points: [{positions: [0, 0, 0, 0], time_from_start: 3s}]
    timeout: 20s
  (grip):
    action: gripper_controller/gripper_cmd
    type: control_msgs/GripperCommand
    goal: {command: {position: -0.01}}
    # Fingers that close on something stall, and by default the controller then aborts.
    success: {field: stalled, equals: true}
    may_abort: true
    timeout: 10s
  (release):
    action: gripper_controller/gripper_cmd
    type: control_msgs/GripperCommand
    goal: {command: {position: 0.01}}
    success: {field: reached_goal, equals: true}
    timeout: 10s
