"""Planning where some facts are unknown."""
