"""Characters to letter codes, word boundaries and offsets."""
