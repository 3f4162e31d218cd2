"""From trees to the model's terms; `reading` is the way in. Each reader extends the one before it.

The order is: discourse, reference, semantics, steps, definitions, interpretation.
"""
