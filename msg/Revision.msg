# Rises each time that perception starts.
uint64 epoch
# Rises by one with each change.
uint64 number
