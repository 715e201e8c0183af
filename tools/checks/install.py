"""Checks an installed morph as a user meets it. Run it with that Python, which also needs mypy."""

import importlib.metadata
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import morph

CHECKOUT = Path(__file__).resolve().parents[2]
PACKAGE = Path(morph.__file__).resolve().parent
THREADS = 8
_NATIVE_IMPORT = re.compile(r"^from morph.native.(markers|primitives) import", re.MULTILINE)
USER_PROGRAM = """
from typing import assert_type

import morph

ru = morph.Dictionary()
assert_type(ru.lemma("ежами"), str)
assert_type(ru.lemmatize("ежи шли"), list[str])
assert_type(ru.parse("стали")[0], morph.Parse)
assert_type(ru.parse("стали")[0].normal_form, str)
assert_type(ru.scan("ежи")[0], morph.Word)
assert_type(ru.tokens("ежи")[0], morph.Token)
assert_type(ru.sentences("ежи")[0], morph.Sentence)
for word in ru.scan("ежи"):
    assert_type(word, morph.Word)
    assert_type((word.start, word.text, word.lemma), tuple[int, str, str])

matcher = morph.Matcher(["ёж", morph.Term("ЦБ", exact=True)])
assert_type(matcher.search("ежи"), morph.Match | None)
assert_type(matcher.find("ежи")[:2], list[morph.Match])
for match in matcher.find("ежи"):
    assert_type(match, morph.Match)
    assert_type((match.end, match.term, match.label), tuple[int, str, str])
for match in matcher.find_many(["ежи"]):
    assert_type(match, morph.Match)

# What is not there at run time is not offered either.
ru.scanner  # type: ignore[attr-defined]
matcher.tables  # type: ignore[attr-defined]
ru.parse("ежи")[0].reading  # type: ignore[attr-defined]
"""


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: expected {wanted!a}, found {found!a}")


def output_of(*command: str | Path, text: str = "") -> str:
    with tempfile.TemporaryDirectory() as elsewhere:
        done = subprocess.run(
            command, input=text, cwd=elsewhere, capture_output=True, encoding="utf-8"
        )
    expect(f"{command[0]} said {done.stdout + done.stderr!a}; its exit code", done.returncode, 0)
    return done.stdout


def files_in(folder: Path) -> set[str]:
    paths = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    return {path.relative_to(folder).as_posix() for path in paths}


def _is_compiled(name: str) -> bool:
    path = CHECKOUT / "morph" / name
    is_replaced = name == "native/markers.py" or path.with_suffix(".pxd").exists()
    return not is_replaced and _NATIVE_IMPORT.search(path.read_text("utf-8")) is not None


def check_files() -> None:
    """Exactly the checkout's sources and data, their binaries, the dictionary and the filters."""
    sources = files_in(CHECKOUT / "morph")
    binary = sysconfig.get_config_var("EXT_SUFFIX")
    hot = {name for name in sources if name.endswith(".py") and _is_compiled(name)}
    wanted = {name for name in sources if name.endswith(".py")} | {"py.typed"}
    wanted |= {"data/ru.morph", "data/profanity.morph.gz", "data/profanity-and-insults.morph.gz"}
    wanted |= {name.removesuffix(".py") + binary for name in hot}
    data = files_in(CHECKOUT / "dicts")
    wanted |= {f"data/{name}" for name in data if not name.endswith(".morph")}
    expect("missing or stray files", files_in(PACKAGE) ^ wanted, set())
    recorded = importlib.metadata.files("morph-ru") or []
    licences = {path.name for path in recorded if "licenses" in path.parts}
    expect("licences", licences, {"LICENSE", "LICENSE.md"})


def check_library() -> None:
    ru = morph.Dictionary()
    expect("lemmas", ru.lemmatize("Нож сделан из стали."), ["нож", "сделать", "из", "сталь"])
    expect("inflection", ru.inflect("Анна Шевчук", "datv"), "Анне Шевчук")
    matcher = morph.Matcher(["Центральный банк"], evasion=True)
    expect("offsets", matcher.find("У Центрального банка").starts.tolist(), [2])


def check_command() -> None:
    command = Path(sysconfig.get_path("scripts"), "morph")
    expect("morph lemmatize", output_of(command, "lemmatize", text="Люди шли\n"), "человек идти\n")
    output_of(command, "info", "--verify")


def check_threads() -> None:
    """The threads meet new objects together, so that they race to fill the caches."""
    stems = ["центральн", "стальн", "кваргов", "зелён", "Иванов", "х0рош"]
    texts = [
        f"Ежи стали у {stem}{ending} банка {number}, шли по полю."
        for number in range(20)
        for stem in stems
        for ending in ["ого", "ыми", "ая"]
    ]

    def objects() -> tuple[morph.Dictionary, morph.Matcher]:
        terms = ["центральный банк", "ёж", "хороший", "сталь", morph.Term("ол", inside=True)]
        return morph.Dictionary(), morph.Matcher(terms, evasion=True)

    def answers(ru: morph.Dictionary, matcher: morph.Matcher) -> list[object]:
        found: list[object] = [ru.lemmatize_many(texts), list(matcher.find_many(texts))]
        for text in texts:
            found += [list(ru.scan(text)), list(matcher.find(text)), matcher.mask(text)]
            found += [(word in ru, ru.lemma(word), ru.tag(word)) for word in text.split()]
        return [*found, list(ru.scan(texts[0], inside=True)), ru.suggest("малако")]

    shared = objects()
    start = threading.Barrier(THREADS)

    def together(_: int) -> list[object]:
        start.wait()
        return answers(*shared)

    with ThreadPoolExecutor(THREADS) as pool:
        results = list(pool.map(together, range(THREADS)))
    expect("threads that agree with one", results.count(answers(*objects())), THREADS)
    if sys.version_info >= (3, 13) and sysconfig.get_config_var("Py_GIL_DISABLED"):
        expect("the GIL is on", sys._is_gil_enabled(), False)


def check_types() -> None:
    output_of(
        sys.executable, "-m", "mypy", "--strict", "--cache-dir", os.devnull, "-c", USER_PROGRAM
    )


def main() -> None:
    # The files come last, to show that using the package writes nothing into it.
    for check in (check_library, check_command, check_threads, check_types, check_files):
        check()
        print(f"{check.__name__}: ok", flush=True)


if __name__ == "__main__":
    main()
