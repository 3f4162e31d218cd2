# One of the eleven causes of failure, as docs/features/diagnosis.md spells them.
string cause
# Of the weight of all the evidence.
float64 share
string evidence
