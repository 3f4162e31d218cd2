"""What the nodes are built from."""
