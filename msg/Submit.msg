# A goal that nobody waits for, such as one raised by a demon.

# Ignored while a goal with this id is held, or if one has ended that was raised no earlier.
string id
Wish wish
# Who asks.
string origin
# The beliefs that it was raised on, which the receiver waits for.
Revision revision
