"""Running text as tokens and sentences."""
