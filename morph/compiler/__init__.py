"""From a source of words to a dictionary file."""
