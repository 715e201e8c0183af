"""From the package's Python to what Cython compiles. CONTRIBUTING.md has the rules."""
