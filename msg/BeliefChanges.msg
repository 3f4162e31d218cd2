# A listener that finds a gap in the revisions, or a new epoch, fetches a snapshot.
Revision revision
Belief[] beliefs
# The key of the Effects that this revision includes, if any.
string key
# Of unknown facts. A fact's probability lapses when the fact gets a value.
Likelihood[] likelihoods
# Either of these makes a new version of the model, to which the beliefs above belong.
TypedObject[] added
string[] removed
# Perception has restarted and waits for the sensors. Nothing may start on these beliefs.
bool checking
