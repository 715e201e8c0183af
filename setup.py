"""Compiles the hot modules, then runs the dictionary compiler that they make up."""

import contextlib
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent))  # a build backend leaves the project off the path
from tools.translation.flags import MACROS, MSVC_FLAGS, TREE, gcc_flags
from tools.translation.modules import TranslationError, compiled_modules
from tools.translation.tree import write_tree
from tools.translation.widening import widen_longs

HOT_MODULES = [module.path for module in compiled_modules()]
DIRECTIVES = {
    "language_level": 3,
    "infer_types": True,
    "cdivision": True,
    "auto_pickle": False,
    "freethreading_compatible": True,
}
SANITIZE = os.environ.get("MORPH_SANITIZE") == "1"
SANITIZED_MARK = Path("build", "sanitized")
CORES = os.cpu_count() or 1


def compile_dictionary(root: str, output: str) -> None:
    """A cross build can't run its own modules, so it is given the file, which is portable."""
    if ready := os.environ.get("MORPH_PREBUILT_DICTIONARY"):
        shutil.copyfile(ready, Path(root, output))
        for beside in Path(ready).parent.glob("*.morph.gz"):  # the profanity filters
            shutil.copyfile(beside, Path(root, output).with_name(beside.name))
    else:
        subprocess.run([sys.executable, "-B", "-m", "morph.compiler", output], cwd=root, check=True)


class CleanBuild(build):
    def run(self) -> None:
        # A wheel takes all that lies in these folders, also what an earlier build left.
        for folder in [self.build_lib, *Path(self.build_base).glob("bdist.*")]:
            shutil.rmtree(folder, ignore_errors=True)
        super().run()


class BuildWithDictionary(build_ext):
    def finalize_options(self) -> None:
        if self.editable_mode:  # not a temporary folder, so that `make build` can go on from here
            self.build_lib = f"build/lib.{sysconfig.get_platform()}-{sys.implementation.cache_tag}"
        super().finalize_options()
        self.parallel = self.parallel or CORES
        self.force = self.force or SANITIZED_MARK.exists() != SANITIZE

    def run(self) -> None:
        self.translate()
        super().run()
        if SANITIZE:
            SANITIZED_MARK.touch()
        else:
            SANITIZED_MARK.unlink(missing_ok=True)
        if self.inplace:
            self.remove_orphans()
        else:
            data = Path(self.build_lib, "morph", "data")
            leave_out = shutil.ignore_patterns("*.morph", "*.morph.gz", ".*")
            shutil.copytree("dicts", data, ignore=leave_out, dirs_exist_ok=True)
            compile_dictionary(self.build_lib, "morph/data/ru.morph")
        if self.editable_mode:
            compile_dictionary(".", "dicts/ru.morph")

    def translate(self) -> None:
        """Python to C. Only now, so that an sdist holds no C and metadata comes quickly."""
        from Cython.Build import cythonize

        try:
            write_tree(TREE)
        except TranslationError as error:
            sys.exit(str(error))
        with contextlib.chdir(TREE):  # so that tracebacks name the real files
            translated = cythonize(
                self.extensions, nthreads=CORES, compiler_directives=DIRECTIVES, quiet=True
            )
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources = [str(TREE / source) for source in sources[extension.name]]
            widen_longs(Path(extension.sources[0]))

    def remove_orphans(self) -> None:
        """A module that is no longer compiled would stay hidden behind its old binary."""
        suffix = sysconfig.get_config_var("EXT_SUFFIX")
        for binary in Path("morph").rglob(f"*{suffix}"):
            if binary.with_name(binary.name.replace(suffix, ".py")) not in HOT_MODULES:
                binary.unlink()


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        cmdclass={"build": CleanBuild, "build_ext": BuildWithDictionary},
        ext_modules=[
            Extension(
                ".".join(path.with_suffix("").parts),
                [path.as_posix()],
                define_macros=MACROS,
                extra_compile_args=MSVC_FLAGS if sys.platform == "win32" else gcc_flags(SANITIZE),
                extra_link_args=["-fsanitize=address"] if SANITIZE else [],
            )
            for path in HOT_MODULES
        ],
    )
