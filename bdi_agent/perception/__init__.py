"""Turns readings into beliefs, and publishes each change."""
