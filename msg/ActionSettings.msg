string action
# The resources that it holds.
string[] uses
# Seconds; 0 for no limit.
float64 timeout
# The seconds that it usually needs, if the domain gives no duration.
float64 takes
bool interruptible
