"""What the parts tell each other."""
