"""`lemmatize_many` and `find_many` give what a call for each text gives, in every container."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import morph
from morph.columns import column as columns

TEXTS = [
    "Нож сделан из стали.",
    "",
    "ежами",  # up to 12 bytes lie inside an Arrow string view
    "ежи, ёж",
    "😀 Ежи 𝒜𠀀 у Центрального банка 🦔",
    "Они стали друзьями",
    "центрального",  # a phrase must not run on into the next row
    "банка",
    "plain ASCII, C++ and 3,5",
    "café über",
    "е\u0308жик и ежа\u0301ми\0 İ 漢字",
    "Вороненок\nи ворон",
    "…",
]
WITH_NULLS = [None, *TEXTS[:5], None, None, *TEXTS[5:], None]
ARROW_TYPES = [pa.string(), pa.large_string(), pa.string_view()]


def series(dtype):
    return lambda texts: pd.Series(texts, dtype=dtype)


def sliced(kind):
    # An offset that is no multiple of 8 splits a byte of the validity bitmap.
    return lambda texts: pa.array([None, "ёж"] * 5 + ["ёж", *texts, "ёж"], kind)[11:-1]


def chunked(kind):
    return lambda texts: pa.chunked_array([[], texts[:1], [], texts[1:7], texts[7:], []], kind)


CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "generator": lambda texts: (text for text in texts),
    "numpy object": lambda texts: np.array(texts, object),
    "numpy strided": lambda texts: np.array(texts[::-1], object)[::-1],
    "pandas object": series(object),
    "pandas str": series("str"),
    "pandas string[python]": series("string[python]"),
    "pandas string[pyarrow]": series("string[pyarrow]"),
    "pandas ArrowDtype": series(pd.ArrowDtype(pa.string())),
    "pandas categorical": series("category"),
    "pandas Index": lambda texts: pd.Index(texts, dtype="str"),
    "polars": lambda texts: pl.Series(texts, dtype=pl.String),
    "polars sliced": lambda texts: pl.Series(["ёж", *texts], dtype=pl.String)[1:],
    "polars categorical": lambda texts: pl.Series(texts, dtype=pl.Categorical),
    "polars chunked": lambda texts: pl.concat(
        [pl.Series(part, dtype=pl.String) for part in (texts[:3], texts[3:])], rechunk=False
    ),
    "arrow dictionary": lambda texts: pa.array(texts, pa.string()).dictionary_encode(),
    **{f"arrow {kind}": lambda texts, kind=kind: pa.array(texts, kind) for kind in ARROW_TYPES},
    **{f"arrow sliced {kind}": sliced(kind) for kind in ARROW_TYPES},
    **{f"arrow chunked {kind}": chunked(kind) for kind in ARROW_TYPES},
}
if hasattr(np.dtypes, "StringDType"):  # NumPy 2
    STRINGS = np.dtypes.StringDType(na_object=None)
    CONTAINERS["numpy StringDType"] = lambda texts: np.array(texts, STRINGS)
every_container = pytest.mark.parametrize("make", CONTAINERS.values(), ids=CONTAINERS)


@pytest.fixture(scope="module")
def matcher():
    inside = [morph.Term("ворон", inside=True), morph.Term("рон", inside=True)]
    return morph.Matcher(["ёж", "Центральный банк", "банк", "сталь", "C++", "café", "🦔", *inside])


@pytest.fixture
def small_blocks(monkeypatch):
    """A few rows then make work for many threads."""
    monkeypatch.setattr(columns, "_BLOCK_SIZE", 100)


def plain(result):
    """Lists of lemmas, with None for every kind of missing value."""
    if isinstance(result, (pa.Array, pa.ChunkedArray)):
        return result.to_pylist()
    rows = result.to_list() if isinstance(result, (pd.Series, pl.Series)) else result
    return [row if isinstance(row, list) else None for row in rows]


def with_rows(hits):
    return list(zip(hits.rows.tolist(), hits, strict=True))


def check(ru, matcher, make, texts, threads=None):
    lemmas = [None if text is None else ru.lemmatize(text) for text in texts]
    assert plain(ru.lemmatize_many(make(texts), threads=threads)) == lemmas
    hits = [(row, hit) for row, text in enumerate(texts) for hit in matcher.find(text or "")]
    assert with_rows(matcher.find_many(make(texts), threads=threads)) == hits


@every_container
@pytest.mark.parametrize(
    "texts", [TEXTS, WITH_NULLS, [], [""], [None, None]], ids=["full", "nulls", "0", "1", "void"]
)
def test_equals_a_call_for_each_text(ru, matcher, make, texts):
    check(ru, matcher, make, texts)


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("threads", range(1, 9))
@pytest.mark.parametrize("name", ["list", "polars", "arrow chunked string", "pandas str"])
def test_threads_keep_the_order(ru, matcher, name, threads):
    check(ru, matcher, CONTAINERS[name], WITH_NULLS * 6, threads)


@pytest.mark.heavy
@pytest.mark.parametrize("name", ["list", "arrow sliced string_view"])
def test_a_long_column_with_a_long_row(ru, matcher, name):
    check(ru, matcher, CONTAINERS[name], [*WITH_NULLS * 4000, " ".join(TEXTS) * 5000, *TEXTS], 4)


@pytest.mark.heavy
@settings(deadline=None, derandomize=True)
@given(
    st.lists(st.none() | st.lists(st.sampled_from(TEXTS) | st.text(max_size=4)).map("".join)),
    st.sampled_from(ARROW_TYPES),
)
def test_utf8_is_read_as_a_str_is(ru, matcher, texts, kind):
    check(ru, matcher, sliced(kind), texts)


@pytest.mark.parametrize("dtype", [str, getattr(np.dtypes, "StringDType", object)])
def test_numpy_strings(ru, matcher, dtype):
    check(ru, matcher, lambda texts: np.array(texts, dtype), TEXTS)


def test_subclasses_of_str_and_lone_surrogates(ru, matcher):
    check(ru, matcher, list, [np.str_("ежи шли"), "\ud800ежи\udfff"])


@pytest.mark.parametrize("nulls", [pa.nulls(2), pl.Series([None, None])], ids=["arrow", "polars"])
def test_a_column_of_the_null_type(ru, matcher, nulls):
    check(ru, matcher, lambda _: nulls, [None, None])


@every_container
def test_offsets_count_code_points(matcher, make):
    hits = matcher.find_many(make([None, "😀𠀀 é ежами 🦔"]))
    assert hits == [(5, 10, "ежами", "ёж", "ёж"), (11, 12, "🦔", "🦔", "🦔")]
    assert pd.DataFrame(hits.to_dict()).to_dict("list") == {
        "row": [1, 1],
        "start": [5, 11],
        "end": [10, 12],
        "text": ["ежами", "🦔"],
        "term": ["ёж", "🦔"],
        "label": ["ёж", "🦔"],
    }
    assert hits.ids.tolist() == [0, 6]


@pytest.mark.parametrize("make", [list, pa.array])
def test_options(ru, matcher, make):
    for context in (True, False):
        lemmas = [ru.lemmatize(text, context=context) for text in TEXTS]
        assert plain(ru.lemmatize_many(make(TEXTS), context=context)) == lemmas
    assert matcher.find_many(make(["ворон"]), overlapping=True).texts == ["ворон", "рон"]
    assert morph.Matcher(["казино"], evasion=True).find_many(make(["к а з и н 0"])).ends[0] == 11


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("tuple", list),
        ("generator", list),
        ("numpy strided", np.ndarray),
        ("pandas str", pd.Series),
        ("pandas Index", pd.Series),
        ("polars", pl.Series),
        ("arrow string_view", pa.LargeListArray),
        ("arrow chunked string", pa.ChunkedArray),
    ],
)
def test_the_kind_of_container_is_kept(ru, name, kind):
    result = ru.lemmatize_many(CONTAINERS[name](["люди шли", "ежи бегут"]))
    assert type(result) is kind
    assert plain(result) == [["человек", "идти"], ["ёж", "бежать"]]


@pytest.mark.parametrize("dtype", [object, "str", "category", pd.ArrowDtype(pa.string())])
@pytest.mark.parametrize(
    "index",
    [
        pd.Index([7, 7, -1]),
        pd.Index(["в", None, "а"], name="key"),
        pd.date_range("2020-01-01", periods=3),
        pd.MultiIndex.from_tuples([(1, "а"), (1, "б"), (0, "а")]),
    ],
)
def test_pandas_keeps_index_and_name(ru, matcher, dtype, index):
    texts = pd.Series(["люди", None, "ежи"], index, dtype, name="text")
    result = ru.lemmatize_many(texts)
    pd.testing.assert_index_equal(result.index, index)
    assert result.name == "text"
    assert result.isna().tolist() == [False, True, False]
    assert result.iloc[2] == ["ёж"]
    assert matcher.find_many(texts).rows.tolist() == [2]


def test_each_missing_value_is_kept(ru):
    missing = [None, float("nan"), pd.NA]
    assert list(map(id, ru.lemmatize_many(missing))) == list(map(id, missing))


def test_the_callers_list_is_left_alone(ru):
    texts = ["ежи", None]
    assert ru.lemmatize_many(texts) == [["ёж"], None]
    assert texts == ["ежи", None]


def test_results_are_valid_arrow_and_outlive_later_calls(ru):
    result = ru.lemmatize_many(pa.array(WITH_NULLS))
    before = result.to_pylist()
    ru.lemmatize_many(pa.array(TEXTS[::-1]))
    result.validate(full=True)
    assert result.to_pylist() == before


def test_polars_keeps_the_name(ru):
    result = ru.lemmatize_many(pl.Series("text", ["ежи"]))
    assert (result.name, result.dtype) == ("text", pl.List(pl.String))


def run_without(modules, program):
    hide = f"import sys; sys.modules.update(dict.fromkeys({modules})); import morph\n"
    root = Path(morph.__file__).parent.parent
    subprocess.run([sys.executable, "-c", hide + program], cwd=root, check=True)


def test_polars_without_pyarrow():
    program = """
import polars as pl
texts = pl.Series("text", ["😀 ежи шли", None, ""])
result = morph.Dictionary().lemmatize_many(texts)
assert (result.name, result.dtype) == ("text", pl.List(pl.String))
assert result.to_list() == [["ёж", "идти"], None, []]
assert morph.Matcher(["ёж"]).find_many(texts).starts.tolist() == [2]
"""
    run_without(["pyarrow", "pandas"], program)


@pytest.mark.heavy
def test_lists_need_no_library():
    program = "assert morph.Dictionary().lemmatize_many(['ежи', None]) == [['ёж'], None]"
    run_without(["numpy", "pandas", "polars", "pyarrow"], program)


WRONG = {
    "str": "ежи",
    "bytes": b"abc",
    "None": None,
    "number": 5,
    "dict": {"ежи": "ежи"},
    "a number among texts": ["ежи", 5],
    "bytes among texts": ["ежи", b"abc"],
    "nested": [["ежи"]],
    "numpy numbers": np.arange(3),
    "numpy bytes": np.array([b"abc"]),
    "numpy 0-D": np.array("ежи"),
    "numpy 2-D": np.array([["ежи"]]),
    "pandas numbers": pd.Series([1.5]),
    "pandas frame": pd.DataFrame({"text": ["ежи"]}),
    "polars numbers": pl.Series([1]),
    "polars frame": pl.DataFrame({"text": ["ежи"]}),
    "arrow numbers": pa.array([1]),
    "arrow binary": pa.array([b"abc"]),
    "arrow dictionary of numbers": pa.array([1]).dictionary_encode(),
    "arrow table": pa.table({"text": ["ежи"]}),
}


@pytest.mark.parametrize("texts", WRONG.values(), ids=WRONG)
def test_wrong_types(ru, matcher, texts):
    for call in (ru.lemmatize_many, matcher.find_many):
        with pytest.raises(TypeError):
            call(texts)


@pytest.mark.parametrize(
    ("threads", "error"), [(0, morph.InputError), (-1, morph.InputError), (1.5, TypeError)]
)
def test_wrong_threads(ru, matcher, threads, error):
    for call in (ru.lemmatize_many, matcher.find_many):
        with pytest.raises(error):
            call([], threads=threads)


def test_arrow_offsets_outside_the_data(ru, matcher):
    buffers = [None, pa.py_buffer(np.array([0, 1000, 3], np.int32)), pa.py_buffer(b"abc")]
    for call in (ru.lemmatize_many, matcher.find_many):
        with pytest.raises(morph.InputError, match="outside its buffers"):
            call(pa.Array.from_buffers(pa.string(), 2, buffers))


@every_container
def test_results_pickle(ru, matcher, make):
    hits = matcher.find_many(make(WITH_NULLS))
    assert with_rows(pickle.loads(pickle.dumps(hits))) == with_rows(hits)
    lemmas = ru.lemmatize_many(make(WITH_NULLS))
    assert plain(pickle.loads(pickle.dumps(lemmas))) == plain(lemmas)


def test_pickled_hits_leave_out_rows_without_one(matcher):
    assert len(pickle.dumps(matcher.find_many(["ежи", "нет " * 1000]))) < 1000
