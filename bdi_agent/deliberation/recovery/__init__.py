"""The one path that every failure takes: finding out why, and doing something else next."""
