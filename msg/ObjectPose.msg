string name
# Of its centre, in the map frame.
geometry_msgs/Pose pose
# The edge of its cube, in metres.
float64 size
# When the camera last saw it here; 0 if only the hand that put it here knows.
float64 seen_at
# When the space on top of it was last seen to be empty; 0 if not since that changed.
float64 uncovered_at
