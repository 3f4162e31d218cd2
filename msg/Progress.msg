# From the executor to deliberation.
string intention
# The number of the last command taken.
uint32 command
# Nothing will start until the next RUN.
bool held
# The beliefs that include all that is reported here.
Revision revision
Report[] reports
# How many reports on this intention came before these. Reports are repeated until heard.
uint32 first
# The executor has nothing left of this intention.
bool over
