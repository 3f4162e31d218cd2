# A forward rule. Its condition and goal are PDDL.
string name
Parameter[] variables
string condition
Assignment[] believes
Fact[] retracts
string goal
Fact[] tasks
int32 priority
