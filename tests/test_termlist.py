import contextlib
import datetime
import gzip
import io
import random
import warnings

import openpyxl
import pytest

from morph import limits
from morph.compiler.sources import read_source
from morph.errors import FileError
from morph.matcher.termlist import read_terms
from tests.test_sources import TEXT, XML, zipped

pytestmark = pytest.mark.filterwarnings("error")

TABLE = 'Выгрузка\n\n№;Болезнь;Шифр\n1; Холера, острая ;A00\n;;\n2;"Тиф; ""сыпной""";\n3;;A02\n'
LABELLED = [("Холера, острая", "A00"), ('Тиф; "сыпной"', None)]


@pytest.fixture
def read(tmp_path):
    def read(name, content, *arguments, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_terms(path, *arguments, **options)

    return read


def plain(*terms):
    return [(term, None) for term in terms]


def workbook(*sheets, number_format="General"):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        sheet["A1"].number_format = number_format
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text(read, encoding, newline):
    data = newline.join(["слово", "", " хлеб, соль;вода\t", '"Ёлка"']).encode(encoding)
    assert read("a.txt", data) == plain("слово", "хлеб, соль;вода", '"Ёлка"')


def test_cyrillic_far_from_the_start(read):
    assert read("a.txt", ("latin\n" * 50_000 + "ёжик").encode("cp1251"))[-1] == ("ёжик", None)


def test_given_encoding(read):
    data = "cat\nкот".encode("koi8-r")
    assert read("a.txt", data, encoding="koi8-r") == plain("cat", "кот")
    with pytest.raises(FileError, match=r"a\.txt: line 2: not valid utf-8"):
        read("a.txt", data, encoding="utf-8")
    with pytest.raises(FileError, match="no-such"):
        read("a.txt", data, encoding="no-such")


@pytest.mark.parametrize("columns", [("БОЛЕЗНЬ", " шифр"), (2, 3), ("2", "3"), (2, "Шифр")])
@pytest.mark.parametrize("lead", ["", "sep=;\n"])
def test_columns(read, columns, lead):
    assert read("a.csv", lead + TABLE, *columns) == LABELLED


@pytest.mark.parametrize(
    ("content", "columns", "expected"),
    [
        ("кот\nпёс", (), plain("кот", "пёс")),
        ("кот\nпёс", (1,), plain("кот", "пёс")),
        ("слово", (), plain("слово")),
        ("Зверь\nкот", ("зверь",), plain("кот")),
        ("хлеб, соль\nмолоко 3,2%\nсыр", (), plain("хлеб, соль", "молоко 3,2%", "сыр")),
        ('"а, б"\n"Заря" ООО\n"сыр\nщи', (), plain("а, б", '"Заря" ООО', '"сыр', "щи")),
        ("кот\nГОСТ;15\nпёс", (), plain("кот", "ГОСТ;15", "пёс")),
        ("кот;\nпёс;", (), plain("кот", "пёс")),
        ("1,кот\n2,пёс", (), plain("кот", "пёс")),
        ("Метка;Термин\nзверь;кот", (), plain("кот")),
        ("Москва,город\nОка,река", (1, 2), [("Москва", "город"), ("Ока", "река")]),
        ("кот\nпёс;зверь", (1, 2), [("кот", None), ("пёс", "зверь")]),
        ("term, label\nкот, зверь", (None, "label"), [("кот", "зверь")]),
        ("Термин\tМетка\nкот\tзверь", (1, 2), [("кот", "зверь")]),
        ('a,b\n"два\nслова",x\n"три, да" ,y', ("a", "b"), [("два слова", "x"), ("три, да", "y")]),
        ("2;1\nкот;пёс", ("1",), plain("пёс")),
        ("2;1\nкот;пёс", (1,), plain("2", "кот")),
        ("2;кот\n3;пёс", ("2",), plain("кот", "пёс")),
        ("\n;\n", (), []),
    ],
)
def test_tables(read, content, columns, expected):
    assert read("a.csv", content, *columns) == expected


@pytest.mark.parametrize("title", ["", "Мой список\n\n", "# Выгрузка\n"])
def test_a_guessed_heading_is_announced(read, title):
    with pytest.warns(UserWarning, match="took 'Термин' for a heading"):
        assert read("a.csv", title + "Термин\nкот\nпёс") == plain("кот", "пёс")


@pytest.mark.parametrize(
    ("name", "columns", "cause"),
    [
        ("a.tsv", (), "choose the column of terms"),
        ("a.txt", (), "choose the column of terms"),
        ("a.tsv", ("вид", "корм"), "no column 'вид'"),
        ("a.tsv", ("зверь", "вид"), "no column 'вид'"),
        ("a.tsv", (0,), "no column 0"),
        ("a.tsv", (3,), "no column 3"),
    ],
)
def test_errors_list_the_columns(read, name, columns, cause):
    with pytest.raises(FileError, match=f"{name}: {cause}; the columns are 1 'Зверь', 2 'Корм'"):
        read(name, "Зверь\tКорм\nкот\tрыба", *columns)


def test_repeated_heading(read):
    with pytest.raises(FileError, match="several columns are named"):
        read("a.csv", "Зверь;зверь\nкот;пёс", "зверь")


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        ("01.11", "@", "01.11"),
        (15.0, "General", "15"),
        (0.1 + 0.2, "General", "0.3"),
        (1.1, "00.00", "01.10"),
        (107, "0000", "0107"),
        (0.125, "0%", "13%"),
        (11101, r"00\.00\.00", "01.11.01"),
        (7707083893, "General", "7707083893"),
        (datetime.date(2020, 11, 1), r"dd\.mm", "01.11"),
        (datetime.date(2020, 11, 1), "mm-dd-yy", "01.11.2020"),
    ],
)
def test_cells_as_shown(read, value, number_format, shown):
    assert read("a.xlsx", workbook([[value]], number_format=number_format)) == plain(shown)


def test_sheets(read):
    data = workbook([["Отчёт"]], [["Звери"], [], ["№", "Зверь"], [1, "кот"]], [["Зверь"], ["пёс"]])
    assert read("a.xlsx", data, "зверь") == plain("кот", "пёс")
    with pytest.warns(UserWarning, match="reading the sheet 'Sheet1' and not 'Sheet2'"):
        assert read("a.xlsx", data) == plain("кот")


def test_size_limit(read, monkeypatch):
    data = workbook([["я" * 30_000]])
    monkeypatch.setattr(limits, "LIST_SIZE", 20_000)
    assert len(data) < limits.LIST_SIZE
    assert len(read("a.txt", "a\n" * 10_000)) == 10_000
    for content in (data, "a\n" * 10_001):
        with pytest.raises(FileError, match="limit of 20,000 bytes"):
            read("a", content)


def test_missing_file(tmp_path):
    with pytest.raises(FileError, match="absent"):
        read_terms(tmp_path / "absent")


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        place = chance.randrange(len(data) + 1)
        patch = chance.choice([b"", chance.randbytes(1), bytes([chance.choice(b'";,\t\n<>/ 0')])])
        data[place : place + chance.choice([0, 1, 1, 1, 30])] = patch
    return bytes(data)


def test_damaged_files_give_a_result_or_a_file_error(tmp_path):
    chance = random.Random(1)
    sources = [XML.encode(), TEXT.encode(), gzip.compress(XML.encode(), mtime=0), zipped(TEXT)]
    lists = [TABLE.encode(), TABLE.encode("utf-16"), b"a\nb", workbook([["Болезнь"], ["тиф", 2]])]
    path = tmp_path / "fuzz.csv"
    for _ in range(400):
        path.write_bytes(damaged(chance.choice(sources), chance))
        with contextlib.suppress(FileError):
            assert read_source(path).lexemes
        path.write_bytes(damaged(chance.choice(lists), chance))
        with contextlib.suppress(FileError), warnings.catch_warnings(action="ignore"):
            columns = chance.choices([None, None, 1, "2", "болезнь"], k=2)
            assert all(term for term, _ in read_terms(path, *columns))
