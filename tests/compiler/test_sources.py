import bz2
import gzip
import io
import shutil
import sys
import zipfile

import pytest

from morph import limits
from morph.compiler.lexemes import Form, Lexicon
from morph.compiler.sources import read_source
from morph.compiler.sources.pymorphy import installed_folder
from morph.compiler.sources.stems import split_lexemes
from morph.errors import FileError, MorphError
from tools.checks.export_opencorpora import spelt_out, write

XML = """<?xml version="1.0" encoding="utf-8"?>
<dictionary version="0.92" revision="7">
<lemmata>
<lemma id="1"><l t="пою"><g v="VERB"/></l><f t="Пою"><g v="1per"/></f><f t="поём"/></lemma>
<lemma id="2"><l t="петь"><g v="INFN"/></l><f t="петь"/></lemma>
<lemma id="3"><l t="чай"><g v="NOUN"/></l><f t="чай"/><f t="чая"><g v="gen1"/></f></lemma>
</lemmata>
<links><link id="1" from="2" to="1" type="3"/></links>
</dictionary>
"""
TEXT = "1\nПОЮ\tVERB 1per\nПОЁМ\tVERB \n\n2\nПЕТЬ\tINFN \n\n3\nЧАЙ\tNOUN \nЧАЯ\tNOUN gen1"
LEXEMES = [
    (("петь", "INFN"), ("пою", "VERB 1per"), ("поём", "VERB")),
    (("чай", "NOUN"), ("чая", "NOUN gent")),
]


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    """From a folder with a Cyrillic name, which C++ libraries can't open on Windows."""
    return read_source(shutil.copytree(installed_folder(), tmp_path_factory.mktemp("x") / "Иван"))


@pytest.fixture
def read(tmp_path):
    def read(content, *arguments):
        path = tmp_path / "source"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_source(path, *arguments)

    return read


def zipped(*contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for number, content in enumerate(contents):
            archive.writestr(zipfile.ZipInfo(f"file{number}"), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def export(tags, links=()):
    """One-form lemmas named w1, w2, ... with these tags."""

    def element(name, word, tag):
        children = "".join(f'<g v="{grammeme}"/>' for grammeme in tag.split(",") if grammeme)
        return f'<{name} t="{word}">{children}</{name}>'

    lemmas = "".join(
        f'<lemma id="{i}">{element("l", "x", head)}{element("f", f"w{i}", own)}</lemma>'
        for i, (head, _, own) in enumerate((tag.partition(" ") for tag in tags), 1)
    )
    ties = "".join(f'<link from="{a}" to="{b}" type="{kind}"/>' for a, b, kind in links)
    return f"<dictionary><lemmata>{lemmas}</lemmata><links>{ties}</links></dictionary>"


def words(lexicon):
    return [" ".join(word for word, _ in lexeme) for lexeme in spelt_out(lexicon)]


def test_installed_data(bundled):
    assert (len(bundled.lexemes), len(bundled.paradigms)) == (185_239, 3_456)
    assert sum(len(bundled.paradigms[index]) for _, index in bundled.lexemes) == 5_140_211
    assert bundled.provenance == {
        "source": "opencorpora.org",
        "revision": "417150",
        "licence": "CC BY-SA 3.0",
    }
    paradigm = bundled.paradigms[dict(bundled.lexemes)["эколог"]]
    assert paradigm[1] == Form("", "а", "NOUN,anim,masc sing,gent")


def test_missing_package_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pymorphy3_dicts_ru", None)
    with pytest.raises(MorphError, match=r"morph-ru\[compile\]"):
        read_source(None)


def test_missing_files(tmp_path):
    with pytest.raises(FileError, match=r"meta\.json"):
        read_source(tmp_path)
    with pytest.raises(FileError, match="absent"):
        read_source(tmp_path / "absent")


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, zipped])
@pytest.mark.parametrize("content", [XML, TEXT], ids=["xml", "text"])
def test_exports(read, content, pack):
    reports = []
    data = pack(content.encode())
    lexicon = read(data, lambda *report: reports.append(report))
    assert list(spelt_out(lexicon)) == LEXEMES
    assert lexicon.provenance["revision"] == ("7" if content == XML else "unknown")
    assert reports[-1] == (len(data), len(data))


@pytest.mark.parametrize(
    "data",
    [
        XML.replace("utf-8", "utf8").encode(),
        XML.replace("utf-8", "windows-1251").encode("cp1251"),
        XML.replace("utf-8", "utf-16").encode("utf-16"),
        XML.replace("ё", "е\u0308").encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode("cp1251"),
    ],
    ids=range(6),
)
def test_encodings(read, data):
    assert list(spelt_out(read(data))) == LEXEMES


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ([(2, 1, 4), (1, 3, 6)], ["w2 w1 w3", "w4"]),
        ([(1, 2, 7), (1, 3, 21), (1, 4, 23), (2, 3, 27)], ["w1", "w2", "w3", "w4"]),
        ([(1, 3, 3), (2, 3, 3), (3, 4, 3)], ["w1 w3", "w2 w4"]),
        ([(1, 9, 3), (9, 2, 3)], ["w1", "w2", "w3", "w4"]),
        ([(1, 1, 3), (2, 3, 3), (3, 2, 3)], ["w1", "w2 w3", "w4"]),
    ],
)
def test_links(read, links, expected):
    assert words(read(export(["NOUN"] * 4, links))) == expected


def test_tags_are_unified_and_initials_dropped(read):
    tags = ["NOUN nomn,sing", "NOUN sing,nomn", "NOUN sing,nomn", "NOUN,Init", ""]
    assert list(spelt_out(read(export(tags)))) == [((f"w{i}", "NOUN sing,nomn"),) for i in "123"]


@pytest.mark.parametrize(
    ("forms", "stem", "affixes"),
    [
        ("новый поновее наиновейший", "нов", [("", "ый"), ("по", "ее"), ("наи", "ейший")]),
        ("человек люди", "", [("", "человек"), ("", "люди")]),
        ("полный пополнее", "полн", [("", "ый"), ("по", "ее")]),
        ("да", "да", [("", "")]),
    ],
)
def test_split(forms, stem, affixes):
    lexicon = split_lexemes([(forms.split(), ("X",) * len(affixes))], {})
    assert lexicon.lexemes == [(stem, 0)]
    assert [form[:2] for form in lexicon.paradigms[0]] == affixes


def test_sample_of_the_bundled_data_survives_xml(bundled, tmp_path):
    sample = Lexicon(bundled.paradigms, bundled.lexemes[::200], bundled.provenance)
    write(sample, tmp_path / "sample.xml")
    found = read_source(tmp_path / "sample.xml")
    assert [(stem, found.paradigms[index]) for stem, index in found.lexemes] == [
        (stem, sample.paradigms[index]) for stem, index in sample.lexemes
    ]


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ("иду VERB|идти INFN|идя GRND", ["идти иду идя"]),
        ("мыть INFN|моюсь VERB|мыться INFN", ["мыть", "мыться моюсь"]),
        ("нести INFN|неся GRND", ["нести неся"]),
        ("решить INFN,perf|решая GRND,impf", ["решить", "решая"]),
        ("новый ADJF|нов ADJS|новее COMP|рад ADJS", ["новый нов новее", "рад"]),
        ("новый ADJF|новость NOUN|нов ADJS", ["новый", "новость", "нов"]),
        ("котов NOUN,masc,Surn|котова NOUN,femn,Surn", ["котов котова"]),
    ],
)
def test_text_export_joins_neighbours(read, blocks, expected):
    lines = (block.replace(" ", "\t") for block in blocks.split("|"))
    text = "".join(f"{number}\n{line} \n\n" for number, line in enumerate(lines, 1))
    assert words(read(text)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_word_list(read, encoding):
    lexicon = read("15\r\n Ёжик \r\n\r\nкто-то\r\nёжик".encode(encoding))
    assert list(spelt_out(lexicon)) == [((word, "UNKN"),) for word in ("15", "кто-то", "ёжик")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (XML.replace("</lemmata>", ""), "line 9: bad XML"),
        (XML.replace('id="3"', 'id="2"'), "line 6: lemma 2 is given twice"),
        (XML.replace('id="3"', 'id="x"'), "line 6: expected the number"),
        (XML.replace('<f t="петь"/>', "<f/>"), "line 5: an element lacks the attribute 't'"),
        (XML.replace('<f t="петь"/>', '<f t=""/>'), "line 5: a form is empty"),
        (XML.replace("<links>", '<links><f t="а"/>'), "line 8: <f> can't stand in <links>"),
        (XML.replace("<dict", '<!DOCTYPE d [<!ENTITY a "b">]><dict'), "line 2: entities"),
        (XML.replace("<lemmata>", "<a>" * 40), "line 3: elements are nested"),
        ("<dictionary><!--" + "x" * (6 << 20), "line 1: a tag or comment has no end"),
        ("<annotation/>", "line 1: expected OpenCorpora's"),
        (TEXT.replace("ПЕТЬ\t", "ПЕТЬ "), "line 6: expected the number"),
        (TEXT.replace("INFN", "INFN,,"), "line 6: 'INFN,,' is not a list"),
        ("кот\nкот и пёс", "line 2: expected one word"),
        ("\n", "holds no words"),
        (gzip.compress(XML.encode())[:-20], "can't be read"),
        (zipped("кот", "пёс"), "the archive must hold one file"),
        (gzip.compress(b"\n" * (20 << 20)), "unpacks to over 200 times"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_malformed(read, content, message):
    with pytest.raises(FileError, match=f"source: {message}"):
        read(content)


def test_form_length_limit(read):
    assert words(read("я" * limits.FORM_LENGTH)) == ["я" * limits.FORM_LENGTH]
    with pytest.raises(FileError, match=r"line 1: .* longer than"):
        read("я" * (limits.FORM_LENGTH + 1))


def test_form_count_limit_counts_joined_lemmas(read):
    text = "1\nНОВЫЙ\tADJF\n\n2\n" + "НОВ\tADJS\n" * (limits.LEXEME_FORMS - 1)
    assert len(read(text).paradigms[0]) == limits.LEXEME_FORMS
    with pytest.raises(FileError, match="line 1: a lexeme has more than"):
        read(text + "НОВ\tADJS\n")


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, zipped])
def test_size_limit_counts_unpacked_bytes(read, monkeypatch, pack):
    monkeypatch.setattr(limits, "SOURCE_SIZE", 1000)
    assert words(read(pack(b"a\n" * 500))) == ["a"]
    with pytest.raises(FileError, match="limit of 1,000 bytes"):
        read(pack(b"a\n" * 501))
