string[] fact
Value value

string GIVEN="given"
string TOLD="told"
string SENSED="sensed"
string ACTED="acted"
string TIMED="timed"
string source
# Seconds on the ROS clock.
float64 time
