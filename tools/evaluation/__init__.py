"""Measuring accuracy on labelled text."""
