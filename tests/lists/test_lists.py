import contextlib
import datetime
import gzip
import io
import random
import warnings
import zipfile

import openpyxl
import pandas
import pytest
import xlwt

from morph import Matcher, Term, limits
from morph.compiler.sources import read_source
from morph.errors import FileError
from morph.lists.files import ListOptions, read_terms
from tests.compiler.test_sources import TEXT, XML, zipped

pytestmark = pytest.mark.filterwarnings("error")

TABLE = 'Выгрузка\n\n№;Болезнь;Шифр\n1; Холера, острая ;A00\n;;\n2;"Тиф; ""сыпной""";\n3;;A02\n'
LABELLED = [("Холера, острая", "A00"), ('Тиф; "сыпной"', None)]


@pytest.fixture
def read(tmp_path):
    def read(name, content, *arguments, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        rows = read_terms(path, ListOptions(*arguments, **options))
        return [(term, given.get("label")) for term, given in rows]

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "koi8-r", "cp866"])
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
        ("Товар\nмолоко 3,2%\nсок 0,5 л", ("товар",), plain("молоко 3,2%", "сок 0,5 л")),
        ("Зверь;Код\nкот;1", (), plain("кот")),
        ("Город;Жителей\nМосква;13", (), plain("Москва")),
        ("Термин;Метка\nкот\nпёс;зверь\nщи\nсыр", (), plain("кот", "пёс", "щи", "сыр")),
        ("кот;#Н/Д\n#N/A;x\n\u200b\u3164;y", (1, 2), plain("кот")),
    ],
)
def test_tables(read, content, columns, expected):
    assert read("a.csv", content, *columns) == expected


@pytest.mark.parametrize("last", ["Итого:;;15", "ВСЕГО;2;1 500,50", "Total;;15"])
def test_a_row_of_sums_is_left_out(read, last):
    with pytest.warns(UserWarning, match="took row 4 .* for a total"):
        assert read("a.csv", f"Термин;Вид;Вес\nкот;а;5\nпёс;б;10\n{last}") == plain("кот", "пёс")


@pytest.mark.parametrize("last", ["всего;;15", "Всего;наречие;15", "Всего;;"])
def test_other_last_rows_are_terms(read, last):
    assert read("a.csv", f"Термин;Вид;Вес\nкот;а;5\n{last}") == plain("кот", last[:5])


@pytest.mark.parametrize(
    ("name", "rows"), [("a.txt", "кот\r\nпёс"), ("a.csv", "Термин,Вес\r\nкот,1\r\nпёс,2")]
)
def test_a_list_copied_from_a_chat(read, name, rows):
    assert read(name, f"```csv\r\n{rows}\r\n```\r\n") == plain("кот", "пёс")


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
    with pytest.raises(
        FileError, match="one of the sheets 'Sheet', 'Sheet1', 'Sheet2' with sheet="
    ):
        read("a.xlsx", data)
    assert read("a.xlsx", data, sheet="sheet1") == plain("кот")


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866"])
def test_a_list_in_capitals(read, encoding):
    terms = ["ООО РОМАШКА", "КАЗИНО", "СТАВКИ НА СПОРТ", "ЦЕНТРАЛЬНЫЙ БАНК"]
    assert read("a.txt", "\n".join(terms).encode(encoding)) == plain(*terms)


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("дурак\nкозёл\n".encode() + b"\xe0\n", 3),
        ("дурак\r".encode() + "козёл\rказино\rставки на спорт\r".encode("cp1251"), 2),
        (b"casino\nbet \xff now\n", 2),
        ("дурак\nко\0зёл".encode(), 2),
        ("коты".encode("utf-16-le"), 1),
        ("кот\nпёс".encode("utf-16")[:-1], 2),
    ],
    ids=ascii,
)
def test_a_damaged_list_is_refused_with_its_line(read, data, line):
    with pytest.raises(FileError, match=f"line {line}: not valid .*encoding="):
        read("a.txt", data)


@pytest.mark.parametrize(
    ("content", "argument", "value", "expected"),
    [
        ("молоко 3,2%\nкефир 2,5%", "delimiter", "none", ["молоко 3,2%", "кефир 2,5%"]),
        ("молоко 3,2%", "delimiter", "", ["молоко 3,2%"]),
        ("Школа 5,100\nЛицей 2,300", "delimiter", ",", ["Школа 5", "Лицей 2"]),
        ("Холера, острая\nТиф, сыпной", "delimiter", "none", ["Холера, острая", "Тиф, сыпной"]),
        ("кот\nГОСТ;15\nпёс", "delimiter", "none", ["кот", "ГОСТ;15", "пёс"]),
        ("кот,1\nпёс,2\nмолоко 3,2%,4", "delimiter", "none", ["кот,1", "пёс,2", "молоко 3,2%,4"]),
        ("Москва;н/д\nТверь;400\nТула;5", "header", False, ["Москва", "Тверь", "Тула"]),
        ("сыр,\nмолоко 3,2%,\nщи,", "delimiter", "none", ["сыр,", "молоко 3,2%,", "щи,"]),
        ("Москва;н/д\nТверь;400", "header", False, ["Москва", "Тверь"]),
        ("Москва;нет\nТверь;400", "header", False, ["Москва", "Тверь"]),
        ("Регион;Жителей\nТверь;400", "header", True, ["Тверь"]),
        ("город\nсело\nдеревня", "header", False, ["город", "село", "деревня"]),
        ("кот\n\nгород\nсело", "header", False, ["кот", "город", "село"]),
    ],
)
def test_an_ambiguous_table_names_what_settles_it(read, content, argument, value, expected):
    with pytest.raises(FileError, match=f"{argument}="):
        read("a.csv", content)
    assert read("a.csv", content, **{argument: value}) == plain(*expected)


def test_a_very_long_cell(read):
    cell = '"' + "ёж\n" * 70_000 + '"'
    assert read("a.csv", f"кот;{cell}\nпёс;x\n", 1) == plain("кот", "пёс")
    with pytest.raises(FileError, match="row 2: a cell has 209,999 characters"):
        read("a.csv", f"кот\n{cell}\nпёс\n")
    assert len(read("a.csv", '"Заря\n' + "ёж\n" * 70_000)) == 70_001


@pytest.mark.parametrize("content", ["", "\n \n", "\ufeff\u200b\u2060\n\u3164\n\u00ad", "#N/A"])
def test_an_empty_list_is_refused(tmp_path, content):
    (tmp_path / "a.csv").write_text(content, "utf-8")
    with pytest.raises(FileError, match="holds no terms"):
        Matcher.from_file(tmp_path / "a.csv")


def test_from_file_passes_its_arguments_on(tmp_path):
    (tmp_path / "a.csv").write_text("Товар\nмолоко 3,2%\n\u200d\n", "utf-8")
    matcher = Matcher.from_file(tmp_path / "a.csv", delimiter="none", header=True, exact=True)
    assert matcher.terms == ("молоко 3,2%",)


def test_a_strict_workbook(read):
    usual, strict = zipfile.ZipFile(io.BytesIO(workbook([["кот"], ["пёс"]]))), io.BytesIO()
    with zipfile.ZipFile(strict, "w") as archive:
        for member in usual.namelist():
            xml = usual.read(member).decode()
            for part in "spreadsheetml", "officeDocument":
                old = f"schemas.openxmlformats.org/{part}/2006"
                xml = xml.replace(old, f"purl.oclc.org/ooxml/{part}")
            archive.writestr(member, xml)
    assert read("a.xlsx", strict.getvalue()) == plain("кот", "пёс")


def test_errors_and_formulas_in_cells(read):
    assert read("a.xlsx", workbook([["кот", "#N/A"], ["#N/A", "x"]]), 1, 2) == plain("кот")
    assert read("a.xlsx", workbook([["кот", "=1+1"], ["пёс", "#REF!"]]), 1) == plain("кот", "пёс")
    with pytest.raises(FileError, match=r"row 2: a cell holds the spreadsheet error #NAME\?"):
        read("a.xlsx", workbook([["кот"], ["#NAME?"]]))
    with pytest.raises(FileError, match="row 2: a formula has no saved value"):
        read("a.xlsx", workbook([["кот"], ["=LOWER(B1)"]]))


def test_a_merged_cell_fills_its_rows(read):
    rows = [
        ["Вид", "Имя"],
        [],
        ["зверь", "кот"],
        [None, "пёс"],
        [None, "ёж"],
        ["рыба", "сом"],
        ["еда"],
    ]
    book = openpyxl.load_workbook(io.BytesIO(workbook(rows)))
    for cells in "A1:A2", "B1:B2", "A3:A4", "B6:B7":
        book.active.merge_cells(cells)
    book.save(buffer := io.BytesIO())
    assert read("a.xlsx", buffer.getvalue(), "имя", "вид") == [
        *[("кот", "зверь"), ("пёс", "зверь"), ("ёж", None), ("сом", "рыба"), ("сом", "еда")]
    ]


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
        read_terms(tmp_path / "absent", ListOptions())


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
            assert all(term for term, _ in read_terms(path, ListOptions(*columns)))


def test_a_lone_hash_starts_a_comment(read):
    text = "# брань\nдурак  # частое\n#\nC#\n#тег\nхам\t# редкое\n"
    assert read("a.txt", text) == plain("дурак", "C#", "#тег", "хам")


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_columns_set_options(tmp_path, delimiter):
    rows = [
        "Запрет,Root,GAP,any order,pos,label",
        "дур,ДА,,,,брань",
        "дать взятку,,2.0,1.0,,",
        "печь,нет,,,noun,",
    ]
    (tmp_path / "a.csv").write_text("\n".join(rows).replace(",", delimiter), "utf-8")
    assert Matcher.from_file(tmp_path / "a.csv").terms == (
        Term("дур", "брань", root=True),
        Term("дать взятку", gap=2, any_order=True),
        Term("печь", pos="NOUN", root=False),
    )


def test_a_workbook_sets_options(tmp_path):
    book = workbook([["слово", "exact", "gap"], ["кот", True, 1], ["пёс", None, None]])
    (tmp_path / "a.xlsx").write_bytes(book)
    assert Matcher.from_file(tmp_path / "a.xlsx").terms == (Term("кот", exact=True, gap=1), "пёс")


@pytest.mark.parametrize(("column", "cell"), [("exact", "может"), ("gap", "99"), ("root", "2")])
def test_a_bad_option_names_its_row(read, column, cell):
    with pytest.raises(FileError, match=f"row 2: the column '{column}'.*not '{cell}'"):
        read("a.csv", f"term,{column}\nкот,{cell}\n")


def test_a_column_that_only_shares_an_options_name_is_data(read):
    table = "person;city\nИван Сидоров;Тверь\nАнна Ким;Омск\n"
    assert read("a.csv", table, "city") == plain("Тверь", "Омск")
    assert read("a.csv", table, "person") == plain("Иван Сидоров", "Анна Ким")


def test_a_title_above_ragged_rows(read):
    assert read("a.tsv", "Список\n\nterm\tnote\nкот\nпёс\nёж\n") == plain("кот", "пёс", "ёж")


def _xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Лист")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _ods(rows):
    buffer = io.BytesIO()
    pandas.DataFrame(rows).to_excel(buffer, engine="odf", header=False, index=False)
    return buffer.getvalue()


@pytest.mark.parametrize("save", [_xls, _ods])
def test_other_workbooks(read, save):
    data = save([["№", "Зверь", "Вид"], [1, "кот", "домашний"], [2.5, "ёж", "дикий"]])
    assert read("a.bin", data, "зверь", "вид") == [("кот", "домашний"), ("ёж", "дикий")]
    with pytest.raises(FileError, match=r"row 2: the format of a number .* XLSX or CSV"):
        read("a.bin", data, "зверь", "№")
