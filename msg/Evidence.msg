# A rule that multiplies the odds of its conclusion. Its condition is PDDL.
string name
Parameter[] variables
string condition
string[] conclusion
float64 sufficiency
float64 necessity
