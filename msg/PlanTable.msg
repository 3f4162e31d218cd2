# The root first, and each parent before its children.
PlanNode[] nodes
# Every point, in one order that works. A node's start is twice its id, and its end one more.
int32[] timeline
Ordering[] orderings
CausalLink[] links
