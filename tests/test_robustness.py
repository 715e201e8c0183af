"""Threads, leaks, interruption and limits."""

import contextlib
import ctypes
import os
import platform
import shutil
import signal
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from itertools import repeat

import pytest

import morph
from morph import limits
from tests.command import COMMAND, ENVIRONMENT
from tests.samples import TEXT, shuffled_text

pytestmark = pytest.mark.heavy
TERMS = ["Центральный банк", "сталь", morph.Term("рон", inside=True)]


def everything(ru, matcher, text):
    words = text.split()[:400]
    return (
        ru.lemmatize(text),
        ru.lemmas(words),
        [(word in ru, ru.lemma(word), ru.parse(word)[0].inflect({"plur"})) for word in words[:60]],
        list(ru.scan(text)),
        ru.parse_sentence(words),
        ru.inflect("новый заказ", "gent"),
        ru.suggest(words[0], 1),
        list(matcher.find(text)),
        matcher.mask(text),
        matcher.count(text, overlapping=True),
    )


def test_eight_threads_agree_with_one():
    texts = [shuffled_text(seed, 30 if seed % 2 else 1500) for seed in range(200)]
    ru, matcher = morph.Dictionary(), morph.Matcher(TERMS, evasion=True)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            found = list(pool.map(everything, repeat(ru), repeat(matcher), texts))
    finally:
        sys.setswitchinterval(interval)
    assert found == [everything(ru, matcher, text) for text in texts]


def test_calls_leak_no_objects(ru):
    matcher = morph.Matcher(TERMS, evasion=True)
    tracemalloc.start()
    sizes = []
    for _ in range(3):
        for _ in range(300):
            everything(ru, matcher, TEXT)
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[2] - sizes[1] < 5000


@contextlib.contextmanager
def signal_every_2_ms(handle):
    """From outside the interpreter, as Ctrl-C comes: a thread would wait for the GIL."""
    number = signal.SIGINT if os.name == "nt" else signal.SIGALRM
    with contextlib.ExitStack() as stack:
        stack.callback(signal.signal, number, signal.signal(number, handle))
        if os.name == "nt":
            system, timer = ctypes.windll.kernel32, ctypes.c_void_p()
            interrupt = ctypes.pythonapi.PyErr_SetInterrupt
            assert system.CreateTimerQueueTimer(ctypes.byref(timer), None, interrupt, None, 2, 2, 0)
            stack.callback(system.DeleteTimerQueueTimer, None, timer, ctypes.c_void_p(-1))
        else:
            signal.setitimer(signal.ITIMER_REAL, 0.002, 0.002)
            stack.callback(signal.setitimer, signal.ITIMER_REAL, 0)
        yield


@pytest.mark.parametrize("job", ["lemmatize", "lemmas", "count", "build", "many"])
def test_a_long_call_can_be_interrupted(ru, job):
    """The handler can run a second time only if the call lets signals through as it goes."""
    text, matcher = TEXT * 60_000, morph.Matcher(TERMS)
    work, argument = {
        "lemmatize": (ru.lemmatize, text),
        "lemmas": (ru.lemmas, ["нейросетями"] * 9_000_000),
        "count": (matcher.count, text),
        "build": (morph.Matcher, [TEXT] * 100_000),
        "many": (matcher.find_many, [TEXT] * 100_000),
    }[job]
    signals = []

    def handle(*_):
        signals.append(job)
        if len(signals) == 3:
            raise KeyboardInterrupt

    with signal_every_2_ms(handle), pytest.raises(KeyboardInterrupt):
        work(argument)
    assert ru.lemmatize("ежами") == ["ёж"]


def test_input_past_a_limit_is_refused(ru, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_LENGTH", 2_000_000)
    monkeypatch.setattr(limits, "TERMS", 100)
    monkeypatch.setattr(limits, "ROWS", 100)
    monkeypatch.setattr(limits, "TERMS_TOTAL_LENGTH", 500)
    for call in (
        lambda: ru.scan(" " * 2_000_001),
        lambda: morph.Matcher(repeat("кот")),
        lambda: morph.Matcher(["кот" * 100] * 2),
        lambda: ru.lemmatize_many(["кот"] * 101),
        lambda: ru.suggest("кот", distance=5),
        lambda: ru.inflect("кот " * 3000, "datv"),
    ):
        with pytest.raises(morph.LimitError):
            call()


def test_nothing_wraps_at_16_or_24_bits():
    terms = [f"t{number}" for number in range(70_000)]
    found = morph.Matcher(terms).find(" " * (1 << 24) + " t69999")
    assert (found[0].start, found.ids[0]) == ((1 << 24) + 1, 69_999)
    longest = "б".ljust(limits.TERM_LENGTH, "я")
    for inside in False, True:
        assert morph.Matcher([longest], inside=inside).count(f"{longest[1:]} {longest}") == 1


def test_too_many_results_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "RESULTS", 100_000)
    terms = ["а" * length for length in range(1, 200)]
    plain, evasive = (morph.Matcher(terms, inside=True, evasion=each) for each in (False, True))
    for call in (
        lambda: plain.find("а" * 5000, overlapping=True),
        lambda: evasive.find("а" * 5000 + " aа", overlapping=True),
        lambda: plain.find_many(
            ["а" * 250 + " " * 300_000] * 2 + ["а" * 200] * 400, overlapping=True
        ),
    ):
        with pytest.raises(morph.LimitError, match="over 100,000 results"):
            call()
    assert plain.count("а" * 5000, overlapping=True) == sum(range(5000 - 198, 5001))


def test_one_term_with_many_labels():
    terms = [morph.Term("кот", str(number), inside=number % 2) for number in range(50_000)]
    found = morph.Matcher(["кот", *terms, *terms[:5], "кот"]).find("кот")
    assert found.labels == ["кот", *map(str, range(50_000))]


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        *[("1E+999999999", "лет"), ("1E-999999999", "года"), ("2.10E+1", "год"), ("-0.00", "лет")],
        *[("1E+1", "лет"), ("12", "лет"), ("0.01", "года"), ("9" * 2_000_000 + "01.0", "год")],
    ],
    ids=lambda value: value[:20],
)
def test_any_number_agrees_at_once(ru, number, expected):
    assert ru.agree("год", Decimal(number)) == expected
    assert ru.parse("год")[0].make_agree_with_number(Decimal(number)).word == expected
    assert ru.agree("полный год", 10**5000 + 1) == "полный год"


@pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="needs qemu-user"
)
@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="QEMU runs out of memory")
def test_a_cpu_without_popcnt():
    binary = os.path.realpath("/proc/self/exe")  # sys.executable may be a script
    command = ["qemu-x86_64", "-cpu", "qemu64", "-0", COMMAND[0], binary, *COMMAND[1:]]
    command += ["mask", "-e", "ёж", "--evasion"]
    done = subprocess.run(command, input="eжами".encode(), capture_output=True, env=ENVIRONMENT)
    assert (done.returncode, done.stdout) == (0, b"*****")
