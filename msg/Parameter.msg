# A variable, such as ?x, and the types that it ranges over.
string name
string[] types
