string[] fact
# How far its answer is expected to move the probability that was asked about.
float64 worth
