# A name and its objects: [on, a, b].
string[] terms
