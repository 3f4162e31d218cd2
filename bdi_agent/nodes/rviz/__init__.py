"""The node that RViz talks to, and the window."""
