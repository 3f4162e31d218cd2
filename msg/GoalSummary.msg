string id
string goal

string WAITING="waiting"
string PLANNING="planning"
string ACTIVE="active"
string ACHIEVED="achieved"
string FAILED="failed"
string DROPPED="dropped"
string state
string reason

string[] running
# The steps still to start.
string[] steps
