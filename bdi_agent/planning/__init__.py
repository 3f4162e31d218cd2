"""Planning as a function: from a request that stands alone to plans."""
