uint32 version
# PDDL or HDDL, with every object as a constant.
string domain
# PDDL that holds only the timed facts and the metric.
string problem
# JSON: what the agent file adds to these. Only our own nodes read it.
string additions
