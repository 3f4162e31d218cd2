string[] fact
Value value
# Add the value to the fact's number, rather than replace it.
bool relative
