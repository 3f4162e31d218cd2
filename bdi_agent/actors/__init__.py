"""Other actors: their views, their plans, and what their acts mean for ours."""
