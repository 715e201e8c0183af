"""Builds and tests morph on each platform. Run `make test-platforms`, which builds natively first.

Usage: python -m tools.platforms [--on PLATFORM]... [PYTEST ARGUMENT]...
"""

import argparse
import gzip
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from tools.platforms import installing
from tools.platforms.compiling import add_modules
from tools.platforms.results import write_results
from tools.platforms.targets import TARGETS, WORK, Target

_NATIVE = WORK / "native"


def _check(target: Target, pytest_arguments: list[str]) -> Iterator[tuple[str, bool]]:
    """Each step's name, and whether it went well."""
    installing.install_python(target)
    installing.install_libraries(target)
    installing.copy_source(target)
    add_modules(target)
    yield "modules", True
    is_compiled = target.run_python("-m", "morph.compiler", "dicts/ru.morph")
    for file in installing.compiled_data():
        yield f"the same {file.name}", _same(file, target.source / file)
    if not is_compiled:
        return
    target.run_python("-m", "tools.platforms.results", "results")
    for file in sorted(_NATIVE.iterdir()):
        yield f"the same {file.name}", _same(file, target.source / "results" / file.name)
    yield (
        "tests",
        target.run_python("-m", "pytest", "-ra", *target.pytest_arguments, *pytest_arguments),
    )


def _same(native: Path, other: Path) -> bool:
    return other.exists() and _content(native) == _content(other)


def _content(file: Path) -> bytes:
    """Unpacked, since gzip's header names the system, and builds of zlib pack differently."""
    return gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--on", action="append", choices=TARGETS, help="by default, all")
    options, pytest_arguments = parser.parse_known_args()
    targets = [TARGETS[name] for name in options.on or TARGETS]
    if missing := {program for each in targets for program in installing.missing_programs(each)}:
        sys.exit(f"install {', '.join(sorted(missing))} first; see CONTRIBUTING.md")
    shutil.rmtree(_NATIVE, ignore_errors=True)
    write_results(_NATIVE)
    failures = []
    for target in targets:
        start = time.monotonic()
        for step, passed in _check(target, pytest_arguments):
            verdict = f"{target.name}: {step}: {'ok' if passed else 'FAILED'}"
            print(f"== {verdict} (at {time.monotonic() - start:.0f} s)", flush=True)
            if not passed:
                failures.append(verdict)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
