# Any robot on which Nav2 runs. Its pose comes from TF. docs/features/robots.md explains each key.
actions:
  (go ?to):
    action: navigate_to_pose
    type: nav2_msgs/NavigateToPose
    goal: {pose: (pose ?to)}
    timeout: 10min
    # NavigateToPose passes on the codes of FollowPath and ComputePathToPose, but names none.
    codes:
      PATIENCE_EXCEEDED: 104
      FAILED_TO_MAKE_PROGRESS: 105
      NO_VALID_CONTROL: 106
      START_OUTSIDE_MAP: 203
      GOAL_OUTSIDE_MAP: 204
      START_OCCUPIED: 205
      GOAL_OCCUPIED: 206
      TIMEOUT: 207
      NO_VALID_PATH: 208
  (drive ?from ?to): {like: (go ?to)}
  (move ?from ?to): {like: (go ?to)}
