"""Each command, its flags and its formats."""

import csv
import io
import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import morph
from tests.command import COMMAND, ENVIRONMENT, error, output, run
from tests.conftest import COMPILED

NEWS = "Нож из стали и рубли.\r\nОни стали друзьями.\r\n\r\nКурс Центрального\r\nбанка: 90 рублей"
TERMS = ["-e", "сталь", "-e", "рубль"]
GNU_GREP = sys.platform == "linux" and shutil.which("grep")
TOOL = Path(__file__).parents[2] / "tools" / "compile_dict.py"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("news").write_bytes(NEWS.encode("utf-8-sig"))
    Path("none").write_bytes("Ничего\n".encode())


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("news", "Нож из стали и рубли.\r\nбанка: 90 рублей\n"),
        ("-rion news none", "news:1:стали\nnews:1:рубли\nnews:5:рублей\n"),
        ("-o -h --no-context news none", "стали\nрубли\nстали\nрублей\n"),
        ("-vn news", "2:Они стали друзьями.\r\n3:\r\n4:Курс Центрального\r\n"),
        ("-c news", "2\n"),
        ("-cvH news", "news:3\n"),
        ("-c --format csv news none", "file,count\nnews,2\nnone,0\n"),
        ("-l news none", "news\n"),
        ("-lv --format jsonl none", '{"file": "none"}\n'),
        ("-v --format tsv none", "file\tline\ttext\nnone\t1\tНичего\n"),
        ("-q missing news", ""),
        ("--summary news none", "news\tрубль\t2\nnews\tсталь\t1\n"),
        ("-o --allow рубли news", "стали\n"),
        ("-o --exact -e нож -e рубли news", "Нож\nрубли\n"),
        ("-o --inside -e центр -e трал news", "Центр\n"),
        ("-o --inside --overlapping -e центр -e трал news", "Центр\nтрал\n"),
    ],
)
def test_find(flags, expected):
    status, out, _ = run("find", *TERMS, *flags.split())
    assert (status, out) == (0, expected)


def test_find_exits_with_1_for_no_hit():
    assert run("find", *TERMS, "-c", "none") == (1, "0\n", "")


def test_a_phrase_crosses_a_line_end_only_with_multiline():
    phrase = ["-e", "центральный банк", "news"]
    assert run("find", *phrase) == (1, "", "")
    assert output("find", "-n", "--multiline", *phrase) == (
        "4:Курс Центрального\r\n5:банка: 90 рублей\n"
    )
    assert output("mask", "--multiline", *phrase).endswith(f"Курс {'*' * 19}: 90 рублей")


@pytest.mark.parametrize("flags", [[], ["--multiline"]])
def test_offsets_slice_the_file(flags):
    hits = objects(output("find", *TERMS, *flags, "--format", "jsonl", "news"))
    assert [(hit["line"], NEWS[hit["start"] : hit["end"]], hit["term"]) for hit in hits] == [
        (1, "стали", "сталь"),
        (1, "рубли", "рубль"),
        (5, "рублей", "рубль"),
    ]
    words = objects(output("scan", *flags, "--format", "jsonl", "news"))
    assert [word["text"] for word in words] == re.findall("[А-я]+", NEWS)
    assert all(NEWS[word["start"] : word["end"]] == word["text"] for word in words)


def test_mask_keeps_every_other_byte():
    expected = NEWS.replace("стали и рубли", "##### и #####").replace("рублей", "######")
    assert output("mask", *TERMS, "--char", "#", "news") == "\ufeff" + expected


def test_mask_rows_and_evasion():
    Path("allowed").write_text("играть в дурака\n", "cp1251")
    flags = ["-e", "дурак", "--evasion", "--allow-file", "allowed", "--format", "jsonl"]
    rows = objects(output("mask", *flags, stdin="дypaк!\r\nиграть в дурака"))
    assert [(row["line"], row["text"]) for row in rows] == [(1, "*****!"), (2, "играть в дурака")]


def test_lemmatize():
    lines = output("lemmatize", stdin="Нож из стали.\r\n\n...\nОни стали друзьями")
    assert lines == "нож из сталь\n\n\nони стать друг\n"
    assert objects(output("lemmatize", "--no-context", "--format", "jsonl", stdin="из стали")) == [
        {"file": "(standard input)", "line": 1, "lemmas": ["из", "стать"]}
    ]


@pytest.mark.heavy
def test_scan_inside(ru):
    words = ru.scan("вороненок", inside=True, min_length=5)
    assert output("scan", "-n", "--inside", "--min-length", "5", stdin="\nвороненок") == "".join(
        f"2\t{word.start + 1}\t{word.end + 1}\t{word.text}\t{word.lemma}\n" for word in words
    )


def test_lookup():
    text = output("lookup", "людьми", "малоко")
    assert text.startswith("людьми\n  человек  1.000  NOUN,anim,masc plur,ablt\nмалоко (not in")
    assert "молоко" in text.partition("near spellings: ")[2]
    forms = objects(output("lookup", "--forms", "--format", "jsonl", "сталью"))
    assert [form["word"] for form in forms[:2]] == ["сталь", "стали"]
    assert len(forms) == 12


def test_inflect():
    assert output("inflect", "Красная площадь", "plur,datv") == "Красным площадям\n"
    assert "dativ" in error("inflect", "кот", "dativ")


def test_lists_and_their_warnings():
    Path("list.csv").write_text("Код;Что\n1;сталь\n", "koi8-r")
    flags = ["--column", "что", "--label-column", "1", "--list-encoding", "koi8-r"]
    (hit,) = objects(output("find", "-f", "list.csv", *flags, "--format", "jsonl", "news"))
    assert (hit["term"], hit["label"]) == ("сталь", "1")
    Path("headed.csv").write_text("Слово\nсталь\n", "utf-8")
    status, out, err = run("find", "-c", "-f", "headed.csv", "news")
    assert (status, out) == (0, "1\n")
    assert err.startswith("morph: headed.csv: took 'Слово' for a heading")
    Path("odd.csv").write_text("сталь;н/д\nрубль;400\n", "utf-8")
    assert "--no-header" in error("find", "-f", "odd.csv", "news")
    assert output("find", "-c", "-f", "odd.csv", "--no-header", "--delimiter", ";", "news") == "2\n"
    assert output("find", "-c", "-f", "-", "news", stdin="сталь") == "1\n"


def test_compile_harms_no_file():
    output("compile", *TERMS, "-o", "m")
    good = Path("m").read_bytes()
    Path("empty").write_text("\u200b\n", "utf-8")
    assert error("compile", "-f", "none", "-f", "empty", "-o", "m") == "empty: holds no terms"
    assert output("mask", *TERMS, "--allow-file", "empty", stdin="рубли") == "*****"
    assert Path("m").read_bytes() == good
    with open("none", "rb") as file:
        command = [*COMMAND, "compile", "-f", "-", "-o", "none"]
        done = subprocess.run(command, stdin=file, capture_output=True, env=ENVIRONMENT)
    assert b"would replace an input" in done.stderr
    assert "no compiled file" in error("compile", "-f", "-", "-o", "none", stdin="Ничего\n")
    assert Path("none").read_text("utf-8") == "Ничего\n"
    output("compile", "-f", "-", "-o", "m", stdin="кот")


@pytest.mark.skipif(not GNU_GREP, reason="needs GNU grep")
@pytest.mark.parametrize(
    "flags",
    [
        *(
            "-n -A1",
            "-n -B2",
            "-C1 -H",
            "-C0",
            "-vn -C1",
            "-n -m2 -A3",
            "-C3 -B0 -n",
            "-vm2 -A1 -n",
        ),
        *("-m0", "-m2", "-cm2", "-om2 -n", "-vm3", "-vcm3", "-L", "-Lv", "-w --ignore-case -c"),
        *("--color -c", "-s -c missing", "--max-count=1 --context=1"),
    ],
)
def test_find_prints_what_grep_does(flags):
    chance = random.Random(flags)
    for name in "a", "b":
        lines = chance.choices(["cat", "a dog, a cat", "fox", "", "owl"], [1, 1, 4, 1, 4], k=40)
        Path(name).write_text("\n".join(lines))
    arguments = ["-e", "cat\ndog", *flags.split(), "a", "none", "b"]
    grep = subprocess.run(["grep", "-F", *arguments], capture_output=True, encoding="utf-8")
    status, out, err = run("find", *arguments)
    assert (status, out.splitlines(), err) == (grep.returncode, grep.stdout.splitlines(), "")


def test_habits_of_grep():
    assert output("find", "-ro", "-e", "сталь") == "news:стали\n"
    assert output("find", "-o", *TERMS, "--color", "news").startswith("стали\n")
    assert "--inside" in error("find", "-w", "--inside", *TERMS)
    assert "--context" in error("find", "-C1", "--format", "csv", *TERMS)
    output("compile", "--inside", *TERMS, "-o", "m")
    assert "-w" in error("find", "-w", "-f", "m")


def test_compiled_matcher():
    sizes = output("compile", "-e", "дурак", "--evasion", "-o", "m")
    assert sizes.split()[-1] == f"{Path('m').stat().st_size:,}"
    assert output("mask", "--matcher", "m", stdin="дypaку") == "******"
    assert output("find", "-f", "m", stdin="дypaку") == "дypaку\n"
    assert "can't be used with --exact" in error("find", "-f", "m", "--exact")
    (about,) = objects(output("info", "--format", "jsonl", "m"))
    assert (about["kind"], about["facts"]["terms"]) == ("matcher", 1)


def test_compiled_dictionary():
    Path("words").write_text("кварг\nзумер\n", "utf-8")
    assert "automaton.states" in output("compile", "words", "--automaton", "-o", "d")
    assert output("scan", "--dictionary", "d", stdin="кот кварг") == "4\t9\tкварг\tкварг\n"
    assert re.search(r"^forms +2$", output("--dictionary", "d", "info", "--verify"), re.MULTILINE)
    data = Path("d").read_bytes()
    Path("d").write_bytes(data[:-1] + bytes([data[-1] ^ 1]))
    assert "checksum" in error("info", "--verify", "d")


@pytest.mark.skipif(not COMPILED, reason="the tool wants compiled modules")
def test_compile_tool():
    def tool(path, *arguments):
        command = [sys.executable, path, *arguments]
        return subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)

    assert tool(TOOL, "none", "-o", "d").returncode == 0
    assert list(morph.Dictionary("d")) == ["ничего"]
    assert "-o FILE" in tool(TOOL, "--terms", "none").stderr
    Path("tools").mkdir()
    Path("morph/native").mkdir(parents=True)
    for name in "__init__.py", "native/__init__.py", "native/vector.py":
        Path("morph", name).touch()
    assert "make build" in tool(shutil.copy(TOOL, "tools")).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("find сталь news", "give terms with -e TERM, -f LIST or --profanity"),
        ("find -e кот --bogus", "--bogus"),
        ("find -e кот -v --summary", "--invert-match can't be used with --summary"),
        ("find -e кот --encoding rot13", "unknown encoding 'rot13'"),
        ("find -f missing", "missing: No such file"),
        ("mask -e кот --char xx", "a mask is one character"),
        ("scan --dictionary news", "news: not a morph file"),
        ("compile --terms none -o none", "the output would replace an input"),
        ("compile --evasion -o d", "--evasion"),
    ],
)
def test_errors_are_one_line(arguments, message):
    assert message in error(*arguments.split())


def test_csv_cells_are_no_formulas():
    lines = ["=1+1", " @x", "-2", 'a,"b"', "a;=1", "a-b"]
    text = output("find", "-v", "-e", "кот", "--format", "csv", stdin="\n".join(lines))
    cells = [row["text"] for row in csv.DictReader(io.StringIO(text))]
    assert cells == ["'=1+1", "' @x", "'-2", 'a,"b"', "a;=1", "a-b"]
    assert '"a;=1"' in text


def test_a_row_stays_one_row():
    line = '"a\tb\\c\x0bd\x85e\u2028f'
    flags = ["find", "-v", "-e", "кот", "--format"]
    _, row = output(*flags, "tsv", stdin=line).splitlines()
    assert row.split("\t")[2] == r"\"a\tb\\c\x0bd\x85e\u2028f"
    assert [row["text"] for row in objects(output(*flags, "jsonl", stdin=line))] == [line]


def test_html():
    text = "<script>\x1b рубли</script>\nнет\nрубль <b>\n"
    page = output("find", "-e", "рубль", "-e", "<b>", "--format", "html", stdin=text)
    assert '<p data-line="1">&lt;script&gt;\\x1b <mark title="рубль">рубли</mark>&lt;' in page
    assert '<mark title="&lt;b&gt;">&lt;b&gt;</mark>' in page
    assert "<td>рубль</td><td>2</td>" in page
    assert not re.search("<script|<b>|нет|src=|href=", page)
    page = output("scan", "--format", "html", stdin="ежи 1\n2\n")
    assert '<mark title="ёж">ежи</mark> 1</p>\n<p data-line="2">2</p>' in page


def test_version_help_and_completion():
    assert output("--version") == f"morph {morph.__version__}\n"
    assert "morph find -n -e" in output("find", "--help")
    words = {"COMP_WORDS": "morph inflect кот dat", "COMP_CWORD": "3"}
    assert output(_MORPH_COMPLETE="bash_complete", **words) == "plain,datv\n"


@pytest.mark.heavy
def test_start_up_leaves_out_slow_imports():
    for arguments in ["lemmatize"], ["scan"], ["find", *TERMS], ["mask", *TERMS]:
        imported = run(*arguments, "news", PYTHONPROFILEIMPORTTIME="1").err
        assert "morph.cli.app" in imported
        assert not re.search("numpy|tqdm|chardet", imported)
        assert ("morph.cli.terms" in imported) == (arguments[0] in ("find", "mask"))


def test_loose_options_labels_and_how(tmp_path):
    (tmp_path / "terms.csv").write_text("Имя;Тема\nИван Сидоров;кто\nдать взятку;что\n", "utf-8")
    terms = "-f", str(tmp_path / "terms.csv"), "--column", "1", "--label-column", "2"
    loose = "--person", "--gap", "1", "--any-order", "--derived", "--typos"
    text = "Сидоров взятку ей давал.\nПётр Сидоров нет.\nСидорова нет.\n"
    rows = output("find", *terms, *loose, "--how", "--format", "tsv", stdin=text).splitlines()
    assert [row.split("\t")[4::3] for row in rows[1:]] == [
        ["Сидоров", "form"],
        ["взятку ей давал", "derived"],
    ]
    masked = output("mask", *terms, *loose, "--label", "кто", stdin=text)
    assert masked == text.replace("Сидоров", "*******", 1)
    assert "где" in error("find", *terms, "--label", "где")
