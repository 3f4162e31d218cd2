# Values that sensors report, to be believed together.
Assignment[] values
# Objects that the agent may not know yet.
TypedObject[] objects
# Doubtful readings, of facts that have a prior. Each replaces the same witness's last.
Likelihood[] likelihoods
string witness
# The sender would report any change of a fact that needs no sensing action, so none goes stale.
bool continuous
# Seconds after which each fact goes back to what was believed before; 0 for never.
float64 lasts
