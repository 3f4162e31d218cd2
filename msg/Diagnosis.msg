# What the agent makes of one failure. The id is the goal's.
string id
string step
# How the failure was noticed.
string symptom
# The likeliest first.
Explanation[] explanations
# False if it cannot tell the first two apart.
bool clear
# The actions that it took in order to find out.
string[] looked
string response
