"""A robot's standard topics, as our driver and detector use them."""
