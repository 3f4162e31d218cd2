"""English in and out: a fixed grammar over the words of the model. `conversation` is the way in."""
