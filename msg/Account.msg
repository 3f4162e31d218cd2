# Where an actor's expected plan stands.
string id
string actor
string reason
Finding[] findings
# False while the agent is finding out more.
bool final
