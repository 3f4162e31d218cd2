# As under `limits` in the agent file. Times are in seconds.
float64 planning
float64 improving
float64 confirming
float64 stopping
float64 patience
uint32 failures
