string[] pattern
# Seconds until a report is forgotten; 0 for never.
float64 stale
# Believed while nothing better is known.
Value assume
# The probability before any evidence; 0 for none.
float64 prior
float64 true_above
float64 false_below
bool askable
