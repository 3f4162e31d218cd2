string id
string goal
string kind
int32 priority
# Who asked.
string origin

string WAITING="waiting"
string PLANNING="planning"
string ACTIVE="active"
string SUSPENDED="suspended"
string ACHIEVED="achieved"
string FAILED="failed"
string DROPPED="dropped"
string state
string reason

string[] running
# The steps still to start.
string[] steps
