"""The keys of an agent file, as pydantic models."""
