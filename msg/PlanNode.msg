# The root is 0, and its parent -1.
int32 id
int32 parent

string ACTION="action"
string SUBGOAL="subgoal"
string WAIT="wait"
string BELIEVE="believe"
string TABLE="table"
string SEQUENCE="sequence"
string PARALLEL="parallel"
string kind

# The action or task.
string[] call
# PDDL: what holds at its end. Empty for nothing.
string formula
string method
# The objects for the method's variables.
string[] arguments
# PDDL: what the method needs at its start.
string context
# The siblings that the method puts before it.
int32[] after
# The planner's schedule, in seconds.
float64 start
float64 duration
# What the action is meant to find out.
Fact[] senses
