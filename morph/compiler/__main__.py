"""The package build's way to the compiler: `morph compile` without the command's libraries."""

import sys

from morph.compiler.build import compile_dictionary

compile_dictionary(None).save(sys.argv[1])
