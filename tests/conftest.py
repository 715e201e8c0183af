import os
from pathlib import Path

import pytest

import morph
from morph.compiler.build import compile_lexicon
from morph.dictionary import dictionary
from tests.samples import tiny_lexicon

COMPILED = not dictionary.__file__.endswith(".py")
CASES = Path(__file__).parent / "cases"


def pytest_configure(config):
    config.addinivalue_line("markers", "heavy: too slow for the uncompiled modules")
    if (os.environ.get("MORPH_UNCOMPILED") == "1") == COMPILED:
        raise pytest.UsageError(
            "run `make build` first; MORPH_UNCOMPILED=1 is for a tree without compiled modules"
        )


def pytest_collection_modifyitems(items):
    for item in items:
        if not COMPILED and "heavy" in item.keywords:
            item.add_marker(pytest.mark.skip(reason="too slow uncompiled"))


@pytest.fixture(scope="session")
def ru():
    return morph.Dictionary()


@pytest.fixture(scope="session")
def tiny_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("tiny") / "tiny.morph"
    compile_lexicon(tiny_lexicon(), automaton=True).save(path)
    return path


@pytest.fixture(scope="session")
def tiny(tiny_path):
    return morph.Dictionary(tiny_path)
