"""What an agent file declares beyond its domain, as plain values."""
