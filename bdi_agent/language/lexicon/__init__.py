"""The words of English and of the model, and the frames that tie them to meanings."""
