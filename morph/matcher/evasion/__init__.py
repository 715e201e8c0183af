"""Seeing through disguised spellings."""
