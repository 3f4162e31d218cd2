"""Runs plans as behaviour trees."""
