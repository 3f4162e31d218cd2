"""Chooses goals, commits to them, and watches their plans."""
