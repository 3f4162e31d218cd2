# Something that a person should know.

# failed, stuck or needs-help
string event
# The goal's id; for needs-help, the question's number. Empty if it concerns neither.
string id
string text
# The answers that a question takes.
string[] answers
