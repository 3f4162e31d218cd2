"""What can be read from a model without searching."""
