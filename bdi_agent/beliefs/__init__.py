"""What the agent believes, and copies of it."""
