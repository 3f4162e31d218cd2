# Points, as in PlanTable.
int32 before
int32 after
# The least time between them, in seconds.
float64 delay
