"""Reads the sections of an agent file into a model. `agent_file.py` puts them together."""
