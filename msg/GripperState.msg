bool holding
# What is held; empty if nothing is, or if nobody saw what the fingers closed on.
string object
