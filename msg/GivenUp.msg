# A belief that lost a contradiction.
Belief belief
# What contradicted it.
Belief[] kept
string reason
