"""What compiled modules are made of: primitives, markers and growing arrays."""
