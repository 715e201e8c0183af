"""Bitmask tries and Aho-Corasick automata. Nothing here knows grammar."""
