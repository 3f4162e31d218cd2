"""Reading and writing PDDL and HDDL."""
