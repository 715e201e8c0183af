"""Fuzzers, and checks that are too long or too special for the tests."""
