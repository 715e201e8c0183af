"""Users' own terms and phrases, found in text."""
