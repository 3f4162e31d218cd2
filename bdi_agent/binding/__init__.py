"""What bindings decide, without ROS: readings, the course of an attempt, and alerts."""
