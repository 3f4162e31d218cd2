"""Talking to a running agent."""
