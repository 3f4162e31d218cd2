# What the agent makes of an observed act.
string actor
string[] call
# bystander, helper, rival or saboteur
string stance
string reason
# What the actor most probably pursues; empty if nothing fits.
string goal
# The ids of the agent's goals that the act set back, and the facts that it changed in doing so.
string[] hindered
Fact[] contested
# How many of its recent acts have set the agent back.
int32 times
