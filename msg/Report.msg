string STARTED="started"
string ENDED="ended"
string FAILED="failed"
string STOPPED="stopped"
string REACHED="reached"
string HALTED="halted"
string DOUBTED="doubted"
string change

int32 node
string reason
# For an action that a table chose, which is no node of the plan.
string[] call
# On an action's start: the facts that it will change, with the values that they had.
Assignment[] flux
# How the failure of an action that had started was noticed.
string symptom
