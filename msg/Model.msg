uint32 version
# PDDL or HDDL, with every object as a constant.
string domain
# PDDL that holds only the timed facts and the metric.
string problem
Sensed[] sensed
Knowledge knowledge
ActionSettings[] settings
Limits limits
Desire[] desires
