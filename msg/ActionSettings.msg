string action
# The resources that it holds.
string[] uses
# Seconds; 0 for no limit.
float64 timeout
