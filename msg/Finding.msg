# What became of one step of an actor's expected plan.
string[] step
# done, suspect, failed or ruled out
string standing
string reason
# Unknown facts that would tell more.
Fact[] doubts
