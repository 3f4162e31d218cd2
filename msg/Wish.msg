# The same fields as the goal of the Achieve action.

# A formula, tasks, or both, as in PDDL: (and (on a b) (on b c)).
string goal
# One of: achieve, perform, maintain, protect, avoid, prevent, escape, await, endure.
string kind "achieve"
# A higher one suspends a lower one.
int32 priority
# The deadline, in seconds from now; 0 for none.
float64 timeout
# PDDL: the goal is dropped when this stops holding.
string wanted_while
# PDDL: when a goal to maintain or prevent must act, and what it then brings about.
string trigger
string restore
# PDDL: achieved when work on the goal ends or is suspended.
string cleanup
# One of: blind, single-minded, open-minded.
string commitment "single-minded"
# Seconds to wait when there is no plan; negative to leave that to the agent.
float64 patience -1.0
