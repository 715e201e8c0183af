"""Where the bundled dictionary and the compiler's data files are."""

import os

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_INSTALLED = os.path.join(_PACKAGE, "data")
DATA = _INSTALLED if os.path.isdir(_INSTALLED) else os.path.join(os.path.dirname(_PACKAGE), "dicts")
BUNDLED = os.path.join(DATA, "ru.morph")
