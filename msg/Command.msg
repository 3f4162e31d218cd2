# From deliberation to the executor.
string intention
# Rises with each command for this intention.
uint32 number

string RUN="run"
string HOLD="hold"
string STOP="stop"
string order

# Nothing starts on beliefs older than these.
Revision revision
PlanTable plan
# PDDL: no action may start that would make one of these conjuncts stop holding.
string keep
