"""Words: their readings, lemmas and forms."""
