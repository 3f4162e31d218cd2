# Facts that only a sensor settles, such as [on, ?x, ?y].
string[] pattern
# The action that finds them out, if one is needed.
string[] sensed_by
