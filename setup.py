"""Compiles the hot modules, then runs the dictionary compiler that they make up."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# A module is compiled when it has declarations beside it. The primitives are only declarations.
HOT_MODULES = sorted(
    path.with_suffix(".py") for path in Path("morph").rglob("*.pxd") if path.stem != "machine"
)
CHECKED = bool(os.environ.get("MORPH_SANITIZE"))


def compiler_flags() -> list[str]:
    if sys.platform == "win32":
        return ["/O2", "/utf-8"]
    flags = ["-O1", "-g", "-fsanitize=address"] if CHECKED else ["-O2", "-g0", "-ftree-vectorize"]
    if sys.platform == "linux" and platform.machine() == "x86_64":
        flags.append("-mpopcnt")  # part of x86-64-v2, and the default on macOS
    return flags


class BuildWithDictionary(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def run(self) -> None:
        super().run()
        if self.inplace or self.editable_mode:
            return  # a checkout reads dicts/, where `make` puts the dictionary
        data = Path(self.build_lib, "morph", "data")
        shutil.copytree("dicts", data, ignore=shutil.ignore_patterns("*.morph"), dirs_exist_ok=True)
        command = [sys.executable, "-B", "-m", "morph.compiler", "morph/data/ru.morph"]
        subprocess.run(command, cwd=self.build_lib, check=True)


setup(
    cmdclass={"build_ext": BuildWithDictionary},
    ext_modules=cythonize(
        [
            Extension(
                ".".join(path.with_suffix("").parts),
                [path.as_posix()],
                extra_compile_args=compiler_flags(),
                extra_link_args=["-fsanitize=address"] if CHECKED else [],
            )
            for path in HOT_MODULES
        ],
        build_dir="build",
        compiler_directives={
            "language_level": 3,
            "infer_types": True,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,
        },
    ),
)
