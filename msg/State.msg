# Many facts with their values. The lists are equally long; a message for each fact would be slow.
# A name and its objects, with a space between: "on a b".
string[] facts
# As in Value.
uint8[] kinds
float64[] numbers
