"""The public Dictionary and its results."""
