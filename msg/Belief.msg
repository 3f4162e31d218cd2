string[] fact
Value value

string GIVEN="given"
string TOLD="told"
string SENSED="sensed"
string ACTED="acted"
string TIMED="timed"
string INFERRED="inferred"
string LIKELY="likely"
string ASSUMED="assumed"
# Nothing supports a value any more, so the fact is back at its default.
string WITHDRAWN="withdrawn"
string source
# Seconds on the ROS clock.
float64 time
