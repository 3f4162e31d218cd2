"""Markers, driving, looking and gripping, with no I/O."""
