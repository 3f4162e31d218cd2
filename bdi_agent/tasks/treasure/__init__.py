"""The treasure hunt: its secrets, its skills, what its readings mean, and its village."""
