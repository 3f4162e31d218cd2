# Every object that is seen or remembered, except the one in the gripper.

# Seconds, on the robot's clock.
float64 stamp
ObjectPose[] objects
GripperState gripper
