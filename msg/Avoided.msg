# Something that plans keep away from for now, because of a failure.
string subject
string cause
string reason
float64 seconds_left
