"""The sections of a dictionary file: paradigms, readings and tags."""
