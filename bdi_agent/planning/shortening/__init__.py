"""Makes a working plan cheaper."""
