# A goal that an actor may be pursuing.
string goal
float64 probability
# The methods that it is in the middle of, from the top down.
string[] methods
string[] next
bool done
