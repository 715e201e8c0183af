"""The bundled filter, counts by label and `morph check`."""

from pathlib import Path

import pytest

from tests.command import error, output, run

CHAT = "Ну ты мудила, и xyйня твоё казино\nсам дурак\n"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("flags", "masked"),
    [
        (["--profanity"], "Ну ты ******, и ***** твоё казино\nсам дурак\n"),
        (["--insults"], "Ну ты ******, и ***** твоё казино\nсам *****\n"),
        (["--insults", "--label", "insult"], "Ну ты мудила, и xyйня твоё казино\nсам *****\n"),
        (["--profanity", "--allow", "мудила"], "Ну ты мудила, и ***** твоё казино\nсам дурак\n"),
        (
            ["--profanity", "--inside", "-e", "зин"],
            "Ну ты ******, и ***** твоё ка***о\nсам дурак\n",
        ),
        (["--root", "-e", "дур"], "Ну ты мудила, и xyйня твоё казино\nсам *****\n"),
    ],
)
def test_mask(flags, masked):
    assert output("mask", *flags, stdin=CHAT) == masked


def test_the_filter_compiles_with_more_terms():
    output("compile", "--profanity", "-e", "казино", "-o", "filter.morph")
    assert output("find", "-o", "-f", "filter.morph", stdin=CHAT) == "мудила\nxyйня\nказино\n"


def test_counts_by_label():
    def summary(*flags):
        printed = output("find", "--insults", "--summary", "--format", "csv", *flags, stdin=CHAT)
        return [line.split(",", 1)[1] for line in printed.splitlines()]

    by_term = ["муд,1,obscene", "хуй,1,obscene", "дурак,1,insult"]
    assert summary() == ["term,count,label", *by_term, ",2,obscene", ",1,insult"]
    assert summary("--by", "label") == ["label,count", "obscene,2", "insult,1"]
    assert summary("--by", "term") == ["term,count", "муд,1", "хуй,1", "дурак,1"]
    page = output("find", "--insults", "--format", "html", stdin=CHAT)
    assert "<td>obscene</td><td>2</td>" in page
    assert "<td>муд</td><td>1</td>" in page
    assert error("find", "--profanity", "--by", "term").startswith("--by needs --summary")


def test_check():
    Path("list.txt").write_text("дурак\nДурак\nдураки\nкринжовик\nсталь\nхам\n", "utf-8")
    status, out, _ = run("check", "list.txt")
    rows = [line.split("\t") for line in out.splitlines()]
    assert status == 1
    assert [row[:2] for row in rows] == [
        ["Дурак", "duplicate"],
        ["дураки", "duplicate"],
        ["кринжовик", "guessed"],
        ["сталь", "collision"],
    ]
    assert rows[-1][2] == "also finds стали (стать)"


def test_check_heeds_options_and_the_allow_list():
    assert output("check", "-e", "рак") == ""
    assert "характер," in run("check", "-e", "рак", "--inside").out
    assert "характер," not in run("check", "-e", "рак", "--inside", "--allow", "характер").out
    assert run("check", "-e", "дур", "--root").out.startswith("дур\troot\talso finds дурак")
