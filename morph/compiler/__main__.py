"""The package build's way to the compiler: `morph compile` without the command's libraries."""

import os
import sys

from morph.compiler.build import compile_dictionary
from morph.compiler.filters import save_filters

compile_dictionary(None).save(sys.argv[1])
save_filters(os.path.dirname(sys.argv[1]))
