# From deliberation to the executor.
string intention
# Rises with each command for this intention.
uint32 number

string RUN="run"
string HOLD="hold"
string STOP="stop"
# These stop too, and say what became of an action whose outcome is unknown.
string DONE="done"
string NOT_DONE="not done"
string ABANDON="abandon"
string order

# Nothing starts on beliefs older than these.
Revision revision
PlanTable plan
# PDDL: no action may start that would make one of these conjuncts stop holding.
string keep
# How many of the executor's reports on this intention have been taken.
uint32 heard
# For DONE and NOT_DONE: the id of that action.
int64 subject
