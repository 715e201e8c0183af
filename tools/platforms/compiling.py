"""A target's compiled modules, from the C that the native build has left."""

import hashlib
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tools.platforms.targets import Target
from tools.translation.flags import MACROS, TREE, gcc_flags
from tools.translation.modules import compiled_modules


def add_modules(target: Target) -> None:
    paths = [module.path for module in compiled_modules()]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for path, binary in zip(paths, pool.map(partial(_binary, target), paths), strict=True):
            shutil.copy(binary, target.source / path.with_suffix(target.suffix))


def _binary(target: Target, module: Path) -> Path:
    """It is kept under a digest of its C and its command, so that only what changed is compiled."""
    if target.compiler is None:
        return module.with_suffix(target.suffix)
    translated = TREE / module.with_suffix(".c")
    command = [target.compiler, "-shared", "-DNDEBUG", *gcc_flags(), str(translated)]
    command += [f"-D{name}={value}" for name, value in MACROS] + target.compiler_arguments()
    digest = hashlib.sha256(translated.read_bytes() + " ".join(command).encode()).hexdigest()
    folder = target.folder / "modules" / module.with_suffix("")
    binary = folder / digest
    if not binary.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        draft = folder / f"{module.stem}{target.suffix}"
        subprocess.run([*command, "-o", draft], check=True)
        draft.rename(binary)
    return binary
