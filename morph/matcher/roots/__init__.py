"""Finding the words that are built on a root."""
