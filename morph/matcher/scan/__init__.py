"""A matcher's pass over text."""
