"""Which processes a launch has, where they keep things, and how they are started."""
