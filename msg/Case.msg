# An object for each variable of a question.
string[] objects
Value holds
# Negative if there is none.
float64 probability
