# The state of the stop latch. While it is set, no skill runs.
bool stopped
string reason
