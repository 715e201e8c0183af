"""What the command reads and where it writes: files, folders, pipes and terminals."""

import contextlib
import csv
import gzip
import io
import json
import os
import random
import signal
import subprocess
import sys
import threading
import types
from pathlib import Path

import psutil
import pytest

import morph
from morph.cli import progress
from morph.streams import files, lines, passages
from tests.command import COMMAND, ENVIRONMENT, error, output, run

unix = pytest.mark.skipif(os.name == "nt", reason="needs signals, links and terminals")
CAT = ["-e", "кот"]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextlib.contextmanager
def started(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    options = pipes | {"env": ENVIRONMENT, "bufsize": 0} | options
    with subprocess.Popen([*COMMAND, *arguments], **options) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def test_a_folder_is_walked_in_order_past_bad_files():
    Path("d/b").mkdir(parents=True)
    Path("d/z").write_bytes("коты\n".encode())
    Path("d/b/packed.gz").write_bytes(gzip.compress("коту\n".encode()))
    Path("d/a.bin").write_bytes(bytes(range(256)) * 9 + " кот".encode())
    Path("d/c.gz").write_bytes(gzip.compress(b"x" * 100)[:-9])
    bad = ["d/a.bin", "d/c.gz"]
    if os.name == "posix":
        Path("d/b/loop").symlink_to("..")
        Path("d/dangling").symlink_to("nowhere")
        os.mkfifo("d/pipe")
        bad.append("d/dangling")
    status, *printed = run("find", *CAT, "d", "-", stdin="кота")
    out, err = (text.replace(os.sep, "/") for text in printed)
    assert (status, out) == (2, "d/b/packed.gz:коту\nd/z:коты\n(standard input):кота\n")
    assert [line.split(": ")[1] for line in err.splitlines()] == bad
    assert run("find", "-ao", *CAT, "d/a.bin").out == "кот\n"


def masked(data, *flags):
    done = subprocess.run(
        [*COMMAND, "mask", *CAT, *flags], input=data, capture_output=True, env=ENVIRONMENT
    )
    return (
        done.returncode,
        done.stdout,
        done.stderr.decode().replace("morph: (standard input): ", ""),
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251", "koi8-r", "cp866"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_text_as_notepad_saves_it(encoding, newline):
    text = "log line\n" * 9000 + "Рыжие коты спят\nна рыжем\nкоте ничего нет\n"
    Path("old").write_text(text, encoding, newline=newline)
    found = output("find", "-n", "-e", "рыжий кот", "old")
    assert found.splitlines() == ["9001:Рыжие коты спят"]
    expected = text.replace("Рыжие коты", "*" * 10).replace("\n", newline)
    assert output("mask", "-e", "рыжий кот", "old").removeprefix("\ufeff") == expected


def test_utf16_without_a_bom_needs_the_flag():
    Path("old").write_bytes("коты".encode("utf-16-le"))
    assert "--encoding" in error("find", *CAT, "old")
    assert output("find", *CAT, "--encoding", "utf-16-le", "old") == "коты\n"


@pytest.mark.parametrize(
    "junk", [b"\xff", b"\0", b"\0" * 5000, b"\xd0", "привет всем".encode("cp1251")], ids=len
)
def test_a_damaged_line_is_reported_and_passed_through(junk):
    data = "коты\r\n".encode() + junk + " коту\n".encode() + b"text\n" * 20_000 + b"x " + junk
    status, out, err = masked(data)
    assert out == data.replace("коты".encode(), b"****").replace("коту".encode(), b"****")
    assert (status, [line.split(":")[0] for line in err.splitlines()]) == (
        2,
        ["line 2", "line 20003"],
    )
    rows = masked(data, "--format", "jsonl")[1].decode().splitlines()
    assert json.loads(rows[1])["text"].endswith(" ****")


def test_a_live_log_goes_on_after_damage():
    with started("mask", *CAT) as process:
        for line in b"bad \xff byte\n", b"\0\n", "коты\n".encode(), b"\xe0\xe1\xe2\n":
            process.stdin.write(line)
            assert process.stdout.readline() == line.replace("коты".encode(), b"****")


def test_a_first_line_in_a_code_page_does_not_spoil_a_utf8_log():
    with started("mask", *CAT) as process:
        for encoding in "cp1251", "utf-8":
            process.stdin.write("рыжие коты спят\n".encode(encoding))
            assert process.stdout.readline().decode() == "рыжие **** спят\n"


def test_a_file_reports_only_its_first_damaged_lines():
    Path("log").write_bytes(("коты ".encode() + b"\xff\n") * 100)
    status, out, err = run("find", "-c", *CAT, "log")
    assert (status, out, err.count("\n")) == (2, "100\n", 21)
    assert run("find", "-cs", *CAT, "log") == (2, "100\n", "")


@pytest.mark.heavy
def test_a_line_cut_short_by_an_error_is_ended():
    Path("good").write_bytes("кот\n".encode())
    Path("cut.gz").write_bytes(gzip.compress("коты ".encode() * 50_000)[:-9])
    status, out, _ = run("find", "-h", *CAT, "cut.gz", "good")
    assert (status, out[:5], out[-5:]) == (2, "коты ", "\nкот\n")


@pytest.mark.parametrize("how", [pytest.param("descriptor", marks=unix), "pipe"])
def test_a_closed_standard_error_stops_nothing(how):
    closing = {"preexec_fn": lambda: os.close(2)} if how == "descriptor" else {}
    with started("mask", *CAT, **closing) as process:
        process.stderr.close()
        process.stdin.write(b"\0\n" + "коты\n".encode())
        process.stdin.close()
        assert (process.stdout.read(), process.wait()) == (b"\0\n****\n", 2)


def test_on_windows_only_paths_are_wildcards(monkeypatch):
    for name in "a.txt", "b.txt":
        Path(name).touch()
    monkeypatch.setattr(files, "os", types.SimpleNamespace(name="nt"))
    assert files.expanded("*.txt") == ["a.txt", "b.txt"]
    assert files.expanded("*.log") == ["*.log"]


def test_utf8_whatever_the_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    Path("файл").write_bytes("коты\n".encode())
    assert output("find", "-H", *CAT, "файл", **ascii_only) == "файл:коты\n"


def test_the_output_file_is_not_read():
    with open("out", "wb") as file, started("mask", *CAT, ".", stdout=file) as process:
        assert b"out: the input file is also the output" in process.stderr.read()


@pytest.mark.heavy
def test_a_long_line_gives_the_same_results(ru):
    line = '=" ' + "мыши пищат, " * 15_000 + "коты спят " * 15_000
    other = line.replace("коты", "киты")
    Path("long").write_bytes(f"кот\n{line}\r\n{other}\nкоту".encode())
    assert output("find", "-n", *CAT, "long") == f"1:кот\n2:{line}\r\n4:коту\n"
    assert output("find", "-c", *CAT, "long") == "3\n"
    assert output("find", "-B2", "-e", "кит", "long") == f"кот\n{line}\r\n{other}\n"
    assert output("mask", *CAT, "long") == f"***\n{line.replace('коты', '****')}\r\n{other}\n****"
    assert json.loads(output("find", "-v", *CAT, "--format", "jsonl", "long"))["text"] == other
    csv.field_size_limit(len(other) + 1)
    table = output("find", "-v", *CAT, "--format", "csv", "long")
    assert list(csv.reader(io.StringIO(table)))[1:] == [["long", "3", f"'{other}"]]
    lemmas = [["кот"], ru.lemmatize(line), ru.lemmatize(other), ["кот"]]
    assert output("lemmatize", "long") == "".join(" ".join(each) + "\n" for each in lemmas)
    rows = output("lemmatize", "--format", "jsonl", "long").splitlines()
    assert [json.loads(row)["lemmas"] for row in rows] == lemmas


@pytest.mark.heavy
@pytest.mark.parametrize("multiline", [False, True])
def test_results_do_not_depend_on_where_input_is_cut(multiline, monkeypatch):
    for module in passages, lines:
        monkeypatch.setattr(module, "LONG_LINE", 20)
    matcher = morph.Matcher(["рыжий кот", "кот спит"], context=False)
    search = passages.term_search(matcher, overlapping=True, multiline=multiline, labels=None)
    choose = random.Random(1)
    for _ in range(200):
        words = ["рыжего", "кота", "кот", "спит", "и", "\n"]
        text = " ".join(choose.choices(words, [4, 4, 4, 4, 9, choose.random() * 6], k=150))
        size = choose.randint(1, 200)
        chunks = [text[start : start + size] for start in range(0, len(text), size)]
        whole = [text] if multiline else text.split("\n")
        masked = "\n".join(matcher.mask(each, "\0") for each in whole)
        expected = {}
        start = 0
        for number, line in enumerate(passages.lines_of(text), 1):
            expected[number] = line, masked[start : start + len(line)]
            start += len(line) + 1
        for invert in False, True:
            found = {}
            for part in lines.selected_lines(search.passages(iter(chunks)), invert):
                line, marked = found.get(part.number, ("", ""))
                marked += "".join("\0" * len(it) if hits else it for it, hits in part.pieces())
                found[part.number] = line + part.text, marked
            assert found == {n: it for n, it in expected.items() if ("\0" in it[1]) != invert}


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["mask", *CAT], "**** спят\n"),
        (["find", *CAT], "коты спят\n"),
        (["find", *CAT, "--format", "jsonl"], '"label": "кот"}\n'),
        (["lemmatize"], "кот спать\n"),
    ],
)
def test_each_line_is_answered_before_the_next(arguments, answer):
    with started(*arguments) as process:
        for _ in range(2):
            process.stdin.write("коты спят\n".encode())
            assert process.stdout.readline().decode().endswith(answer)


@pytest.mark.heavy
def test_quiet_stops_inside_an_endless_line():
    with started("find", "-q", *CAT) as process:
        with pytest.raises(OSError):  # noqa: PT011, PT012 - the kind depends on the system
            while True:
                process.stdin.write("коты спят ".encode() * 1000)
        assert process.wait() == 0


@pytest.mark.heavy
@pytest.mark.skipif(sys.platform not in ("linux", "win32"), reason="needs a peak of memory")
def test_memory_does_not_grow_with_a_line():
    def peak_after(megabytes):
        for _ in range(megabytes):
            process.stdin.write(b"a long line of text " * 50_000)
        if sys.platform == "win32":
            return psutil.Process(process.pid).memory_info().peak_wset / 2**20
        status = Path(f"/proc/{process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    with started("find", *CAT) as process:
        early = peak_after(10)
        assert peak_after(50) < early + 10


@unix
@pytest.mark.parametrize("ending", [signal.SIGINT, getattr(signal, "SIGPIPE", None)])
def test_a_closed_pipe_or_ctrl_c_ends_it_quietly(ending):
    def as_in_a_shell():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with started("lemmatize", preexec_fn=as_in_a_shell) as process:
        process.stdin.write(b"a\n")
        process.stdout.readline()
        if ending == signal.SIGINT:
            process.send_signal(ending)
        else:
            process.stdout.close()
            process.stdin.write(b"b\n")
        assert (process.wait(), process.stderr.read()) == (-ending, b"")


@pytest.mark.skipif(hasattr(signal, "SIGPIPE"), reason="the signal ends it here")
def test_a_closed_pipe_ends_it_quietly_without_a_signal():
    with started("lemmatize") as process:
        process.stdout.close()
        process.stdin.write(b"a\n")
        assert (process.wait(), process.stderr.read()) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "wb") as full, started("lookup", "кот", stdout=full) as process:
        assert process.stderr.read() == b"morph: write error: No space left on device\n"
        assert process.wait() == 2


def on_terminal(*arguments, **environment):
    screen, terminal = os.openpty()
    shown = b""
    with started(*arguments, stdout=terminal, stderr=terminal, env=ENVIRONMENT | environment):
        os.close(terminal)
        with contextlib.suppress(OSError):  # how Linux says that the program has gone
            while data := os.read(screen, 4096):
                shown += data
    os.close(screen)
    return shown.decode().replace("\r\n", "\n")


@unix
def test_a_terminal_gets_colour_and_no_control_characters():
    name = "a\x1b[2J\n"
    Path(name).write_bytes("\x1b]0;x\x07\bкоты\x9b\t.\n".encode())
    line = "\\x1b]0;x\\x07\\x08{}\\x9b\t.\n"
    assert on_terminal("find", *CAT, name) == line.format("\x1b[01;31mкоты\x1b[m")
    assert on_terminal("mask", *CAT, name) == line.format("****")
    assert on_terminal("find", *CAT, name, "\x1b", NO_COLOR="1") == (
        f"a\\x1b[2J\\n:{line.format('коты')}morph: \\x1b: No such file or directory\n"
    )
    assert output("find", "-o", "--color", "always", *CAT, name) == "\x1b[01;31mкоты\x1b[m\n"


def test_the_progress_bar_is_for_long_work_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(progress, "DELAY", 0)
    progress.Progress().show_bytes(50, lambda: 100)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    bar = progress.Progress()
    bar.show_bytes(50, lambda: 100)
    bar.give_way(line_is_open=True)
    assert " 50%|" in capsys.readouterr().err
    bar.show_step("reading", 0.5)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("compiled", [False, True])
def test_mask_follows_a_replaced_list(compiled):
    def replace(*terms):
        if compiled and terms:
            morph.Matcher(terms).save("list")
        else:
            Path("new").write_text("\n".join(terms), "utf-8")
            os.replace("new", "list")

    def masked(line):
        process.stdin.write(f"{line}\n".encode())
        return process.stdout.readline().decode().rstrip()

    replace("кот")
    with started("mask", "-f", "list") as process:
        assert masked("кот и пёс") == "*** и пёс"
        replace("пёс", "ёж")
        assert masked("кот и пёс") == "кот и ***"
        replace()
        assert masked("кот и пёс") == "кот и ***"
        assert b"holds no terms; going on" in process.stderr.readline()
        replace("кот")
        assert masked("кот и пёс") == "*** и пёс"
