# Facts that are unknown until something settles them, such as [on, ?x, ?y].
string[] pattern
# The action that finds them out, if one is needed.
string[] sensed_by
# False if no sensor watches them, so that an action's effects on them are taken on trust.
bool observed true
