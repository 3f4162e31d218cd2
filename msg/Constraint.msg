# Different facts of these patterns never all hold while the guard, in PDDL, does.
string name
Parameter[] variables
Fact[] facts
string guard
