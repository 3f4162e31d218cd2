# A listener that finds a gap in the revisions, or a new epoch, fetches a snapshot.
Revision revision
Belief[] beliefs
# The key of the Effects that this revision includes, if any.
string key
