"""Code for the shipped tasks, which agent files load by name as they would a user's."""
