"""Times every public call and command on one word, one message and a large text.

Usage: python -m tools.bench.calls TEXT
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import morph
from tools.bench.harness import best, duration

WORD = "кошками"
MESSAGE = "Вчера Центральный банк снова поднял ставку, и рубль немного укрепился."
TERMS = ["Центральный банк", "рубль", "кошка", "князь", "железная дорога", "Иван Сидоров"]


def text_calls() -> dict[str, Callable[[str], Any]]:
    """A call for a column gets the text's lines."""
    ru, matcher = morph.Dictionary(), morph.Matcher(TERMS)
    wary, profanity = morph.Matcher(TERMS, evasion=True), morph.Matcher.profanity()
    return {
        "ru.lemmas": lambda text: ru.lemmas(text.split()),
        "ru.lemmatize": ru.lemmatize,
        "ru.lemmatize_many": lambda text: ru.lemmatize_many(text.splitlines(), threads=1),
        "ru.tokens": ru.tokens,
        "ru.tokens_many": lambda text: ru.tokens_many(text.splitlines(), threads=1),
        "ru.tokens(text).to_conllu": lambda text: ru.tokens(text).to_conllu(),
        "ru.parse_sentence": lambda text: ru.parse_sentence(text.split()),
        "ru.sentences": ru.sentences,
        "ru.scan": ru.scan,
        "m.search": matcher.search,
        "m.find": matcher.find,
        "m.count": matcher.count,
        "m.mask": matcher.mask,
        "m.replace": lambda text: matcher.replace(text, "[{label}]"),
        "m.stream": lambda text: list(matcher.stream([text])),
        "m.mask_stream": lambda text: list(matcher.mask_stream([text])),
        "m.find_many": lambda text: matcher.find_many(text.splitlines(), threads=1),
        "m.mask`, with `evasion": wary.mask,
        "Matcher.profanity().mask": profanity.mask,
    }


def other_calls() -> dict[str, Callable[[], Any]]:
    ru, matcher = morph.Dictionary(), morph.Matcher(TERMS)
    return {
        "ru.parse(word)[0].lexeme": lambda: ru.parse(WORD)[0].lexeme,
        "ru.complete": partial(ru.complete, WORD[:3]),
        "ru.agree": partial(ru.agree, "новая книга", 5),
        "Matcher`, of six terms`": partial(morph.Matcher, TERMS),
        "m.with_terms": partial(matcher.with_terms, ["собака"]),
        "m.explain": partial(matcher.explain, TERMS[0]),
    }


def seconds_of(call: Callable[[], Any], repeats: int) -> float:
    seconds, _ = best(lambda: [call() for _ in range(repeats)])
    return seconds / repeats


def time_command(arguments: list[str], text: str) -> float:
    command = [sys.executable, "-m", "morph", *arguments]
    run = partial(subprocess.run, command, input=text.encode(), stdout=subprocess.DEVNULL)
    seconds, done = best(run, 3)
    if done.returncode > 1:
        raise SystemExit(f"{arguments} failed")
    return seconds


def print_row(name: str, seconds: list[float]) -> None:
    print(f"| {name} | {' | '.join(map(duration, seconds))} |".replace("``", ""), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    large = parser.parse_args().text.read_text(encoding="utf-8-sig")
    size = f"{len(large.encode()) / 1e6:.1f} MB"
    print(f"| Call | One word | One message | {size} |\n|---|---|---|---|")
    inputs = (WORD, 500), (MESSAGE, 500), (large, 1)
    for name, call in text_calls().items():
        print_row(f"`{name}`", [seconds_of(partial(call, text), times) for text, times in inputs])
    with tempfile.TemporaryDirectory() as folder:
        terms = Path(folder, "list.txt")
        terms.write_text("\n".join(TERMS), encoding="utf-8")
        commands = ["lemmatize", "tag", "sentences", "scan", "scan --inside", "find -f list.txt"]
        for command in (*commands, "mask -f list.txt", "mask --profanity"):
            arguments = [str(terms) if each == terms.name else each for each in command.split()]
            print_row(f"`morph {command}`", [time_command(arguments, text) for text, _ in inputs])
        print("\n| Call | Time |\n|---|---|")
        for name, other in other_calls().items():
            print_row(f"`{name}`", [seconds_of(other, 200)])
        for arguments in (
            ["lookup", WORD],
            ["inflect", WORD, "datv"],
            ["normalize", WORD],
            ["spell", "21"],
        ):
            print_row(f"`morph {arguments[0]}`", [time_command(arguments, "")])
        print_row("`morph check`", [time_command(["check", str(terms)], "")])


if __name__ == "__main__":
    main()
