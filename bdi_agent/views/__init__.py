"""Shows a run to people: why, status, the live view and the report."""
