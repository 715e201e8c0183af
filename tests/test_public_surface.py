"""What help(), mypy and an editor show is what exists."""

import ast
import inspect
import pydoc
import re
import sys
from pathlib import Path

import pytest

import morph

CLASSES = [getattr(morph, name) for name in morph.__all__]
CLASSES.append(type(morph.Matcher(["ёж"]).find_many([])))
TESTS = " ".join(path.read_text("utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
every_class = pytest.mark.parametrize("cls", CLASSES, ids=lambda cls: cls.__name__)


def ours(cls):
    return [base for base in cls.__mro__ if base.__module__.startswith("morph.")]


def public(names):
    return {name for name in names if not name.startswith("_")}


def written_members(cls):
    """The definitions in the source, which is what a type checker reads."""
    for base in ours(cls):
        path = Path(sys.modules[base.__module__].__file__)
        tree = ast.parse(path.with_name(path.name.split(".")[0] + ".py").read_text("utf-8"))
        (body,) = [node.body for node in tree.body if getattr(node, "name", "") == base.__name__]
        for node in body:
            if isinstance(node, ast.FunctionDef):
                yield node.name
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                yield ast.unparse(getattr(node, "target", None) or node.targets[0])


@every_class
def test_the_source_offers_what_exists(cls):
    assert public(written_members(cls)) == public(name for base in ours(cls) for name in vars(base))


@every_class
def test_every_name_has_a_docstring_and_a_test(cls):
    assert cls.__doc__
    for name in public(written_members(cls)):
        member = getattr(cls, name)
        if callable(member) or inspect.isgetsetdescriptor(member) or isinstance(member, property):
            assert member.__doc__, name
        assert re.search(rf"[.\"]{name}\b", TESTS), name


@pytest.mark.parametrize("cls", [morph.Dictionary, morph.Matcher, morph.Term])
def test_signatures_have_public_types(cls):
    methods = [getattr(cls, name) for name in public(written_members(cls))]
    for function in cls, *filter(callable, methods):
        signature = inspect.signature(function)
        assert not re.search(r"\*args|Flag|Size|u32|object|Container|Morphology", str(signature))
        assert all(
            p.annotation is not p.empty for p in signature.parameters.values() if p.name != "self"
        )
    first = next(iter(inspect.signature(cls).parameters))
    assert f"{cls.__name__}({first}: " in pydoc.plain(pydoc.render_doc(cls))


def test_a_subclass_has_its_own_signature():
    class Chat(morph.Matcher):
        def __init__(self, number):
            super().__init__([f"чат {number}"])

    assert list(inspect.signature(Chat).parameters) == ["number"]
    assert Chat(5).count("в чате 5") == 1
