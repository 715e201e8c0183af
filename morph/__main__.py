"""`python -m morph` is the `morph` command."""

from morph.cli import main

main()
