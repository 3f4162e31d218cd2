# A goal has waited too long for what another actor was to bring about.
string id
# PDDL.
string awaited
