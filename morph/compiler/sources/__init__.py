"""The sources that a dictionary is compiled from."""

import os
from pathlib import Path

from morph.compiler.lexicon import Lexicon
from morph.compiler.sources.progress import Progress, ignore_progress
from morph.compiler.sources.pymorphy import installed_folder, read_pymorphy


def read_source(
    path: str | os.PathLike[str] | None, progress: Progress = ignore_progress
) -> Lexicon:
    """Read a source; None is the installed pymorphy3-dicts-ru. `progress` gets done and total."""
    return read_pymorphy(installed_folder() if path is None else Path(path), progress)
