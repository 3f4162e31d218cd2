# Values that sensors report, to be believed together.
Assignment[] values
