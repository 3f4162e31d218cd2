string[] fact
Value value
