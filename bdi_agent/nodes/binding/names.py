"""The skills node's own names on the graph, which commands need too."""

ANSWER = "answer"
ANSWERS = "answers"
PREFLIGHT = "preflight"
QUESTIONS = "questions"
