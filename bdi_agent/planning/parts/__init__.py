"""Large tasks as small searches: one goal at a time, over the objects concerned."""
