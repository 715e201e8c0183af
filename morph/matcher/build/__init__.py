"""From terms to the sections of a matcher file."""
