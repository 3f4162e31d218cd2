string name
string type
