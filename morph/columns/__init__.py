"""Many texts in, and results held as columns out."""
