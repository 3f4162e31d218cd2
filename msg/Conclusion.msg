# A goal's one final answer. The fields of the Achieve action's result.
string id
string outcome
string reason
