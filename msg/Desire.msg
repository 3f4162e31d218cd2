string name
Wish wish
# Seconds between raisings; 0 for none.
float64 period
# When it is raised, in seconds after Monday's midnight, local time.
float64[] times
bool when_idle
