string STARTED="started"
string ENDED="ended"
string FAILED="failed"
string STOPPED="stopped"
string REACHED="reached"
string change

int32 node
string reason
# On an action's start: the facts that it will change, with the values that they had.
Assignment[] flux
