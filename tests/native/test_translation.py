"""The script that derives the C declarations."""

import re
from pathlib import Path

import pytest
from Cython.Compiler.Main import compile as cython_compile

from tools.translation.modules import TranslationError, module_named
from tools.translation.tree import write_tree
from tools.translation.widening import widen_longs

HEAD = """from morph.native.markers import noexcept
from morph.native.primitives import u32
from typing import Any

FIRST, SECOND = range(2)
BOTH = 1 << SECOND | 1
"""


@pytest.fixture
def translate(tmp_path, monkeypatch):
    def translate(body):
        Path("morph").mkdir()
        Path("morph/sample.py").write_text(HEAD + body)
        write_tree(Path("out"))
        return Path("out/morph/sample.py").read_text(), Path("out/morph/sample.pxd").read_text()

    monkeypatch.chdir(tmp_path)
    module_named.cache_clear()
    return translate


def test_declarations_follow_from_annotations(translate):
    source, declarations = translate("@noexcept\ndef odd(x: u32, y: Any) -> bool:\n    return x\n")
    assert "cdef Flag odd(u32 x, object y) noexcept nogil" in declarations
    assert 'Size BOTH "((Py_ssize_t)3LL)"' in declarations
    assert "import" not in source
    assert source.splitlines()[8] == "    return x"


def test_a_misspelt_type_fails_with_its_line(translate):
    with pytest.raises(TranslationError, match=r"sample\.py:8: unknown type 'u23'"):
        translate("def twice(x: u32) -> None:\n    y: u23 = x\n")


def test_no_variable_stays_a_long(tmp_path):
    source, translated = tmp_path / "sample.pyx", tmp_path / "sample.c"
    source.write_text("def f(unsigned int x):\n    y = x if x > 5 else 0\n    return y\n")
    cython_compile(str(source), compiler_directives={"infer_types": True, "language_level": 3})
    declaration = re.compile(rb"(\w+) __pyx_v_y;")
    assert declaration.findall(translated.read_bytes()) == [b"long"]
    widen_longs(translated)
    assert declaration.findall(translated.read_bytes()) == [b"Py_ssize_t"]
