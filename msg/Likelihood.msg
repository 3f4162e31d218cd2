string[] fact
float64 probability
