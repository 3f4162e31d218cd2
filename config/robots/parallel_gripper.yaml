# The mobile manipulator, with the newer of ros2_control's two gripper controllers.
extends: mobile_manipulator

actions:
  (grip):
    action: gripper_controller/gripper_cmd
    type: control_msgs/ParallelGripperCommand
    goal: {command: {name: [gripper_left_joint], position: [-0.01]}}
    success: {field: stalled, equals: true}
    may_abort: true
  (release):
    action: gripper_controller/gripper_cmd
    type: control_msgs/ParallelGripperCommand
    goal: {command: {name: [gripper_left_joint], position: [0.01]}}
    success: {field: reached_goal, equals: true}
