"""English in and out: a deterministic grammar over the words of the model."""
