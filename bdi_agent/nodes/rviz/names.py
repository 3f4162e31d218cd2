"""The names that config/agent.rviz uses. Nav2 listens on RViz's own `goal_pose`, so we do not."""

MARKERS = "rviz/markers"
FIGURES = "rviz/figures"
GOAL = "rviz/goal"
CLICKED_POINT = "rviz/clicked_point"
