# A decision about a goal, or a step towards it. The fields of the Achieve action's feedback.
string id
string state
string happening
string text
string[] steps
