"""Formulas, actions, methods and plans; reading, writing and evaluating them."""
