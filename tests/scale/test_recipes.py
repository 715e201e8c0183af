"""Runs the recipes of docs/many-texts.md as a reader would: as scripts beside a corpus."""

import contextlib
import ipaddress
import multiprocessing
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).parent.parent.parent
TERMS = "Центральный банк\nёж\n"
FILES = [
    {"a": "Ежи пришли к Центральному банку, а ежам там не рады.", "b": None, "c": "😀 ёж"},
    {"d": "Здесь ничего нет.", "e": ""},
    {},
    {"f": "Центральная банка", "g": "Центрального банка и центральных банков"},
]
COUNTS = [
    ("a", "Центральный банк", 1),
    ("a", "ёж", 2),
    ("c", "ёж", 1),
    ("g", "Центральный банк", 2),
]
LOCAL_SPARK = {
    "PYSPARK_PYTHON": sys.executable,
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_LOCAL_HOSTNAME": "localhost",
    "PYSPARK_SUBMIT_ARGS": "--master local[2] --conf spark.ui.enabled=false "
    "--conf spark.driver.bindAddress=127.0.0.1 --conf spark.driver.host=127.0.0.1 pyspark-shell",
}
PATIENCE = 600  # seconds; only ends a run that hangs


def recipe(engine):
    """The block that all recipes start with, and the one under the engine's heading."""
    page = (ROOT / "docs" / "many-texts.md").read_text(encoding="utf-8")
    blocks = dict(
        re.findall(r"^#+ ([^\n]+)\n(?:(?!^#).)*?^```python\n(.*?)^```", page, re.M | re.S)
    )
    return blocks["Recipes"] + blocks[engine]


def listeners(process):
    """The addresses on which a process and its children accept connections."""
    found = set()
    with contextlib.suppress(psutil.NoSuchProcess):
        for each in [process, *process.children(recursive=True)]:
            found |= {c.laddr.ip for c in each.net_connections() if c.status == psutil.CONN_LISTEN}
    return {ipaddress.ip_address(address.removeprefix("::ffff:")) for address in found}


def run(script, folder, **variables):
    """Check the table that the script writes, and return the addresses that it listened on."""
    (folder / "corpus").mkdir()
    for number, documents in enumerate(FILES):
        kind = pa.large_string() if number % 2 else pa.string()
        schema = pa.schema({"document": kind, "text": kind})
        table = pa.table([list(documents), list(documents.values())], schema=schema)
        pq.write_table(table, folder / "corpus" / f"{number}.parquet")
    (folder / "terms.txt").write_text(TERMS, encoding="utf-8")
    (folder / "recipe.py").write_text(script, encoding="utf-8")

    environment = {**os.environ, "PYTHONPATH": str(ROOT), **variables}
    addresses = set()
    deadline = time.monotonic() + PATIENCE
    with psutil.Popen([sys.executable, "recipe.py"], cwd=folder, env=environment) as process:
        while process.poll() is None and time.monotonic() < deadline:
            addresses |= listeners(process)
            time.sleep(0.2)
        if process.poll() is None:
            for each in [*process.children(recursive=True), process]:
                each.kill()
            raise subprocess.TimeoutExpired("recipe.py", PATIENCE)
        assert process.poll() == 0

    rows = pq.read_table(folder / "counts.parquet").to_pylist()
    assert sorted((row["document"], row["term"], row["count"]) for row in rows) == COUNTS
    return addresses


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_multiprocessing(tmp_path, method):
    choice = f"import multiprocessing\nmultiprocessing.set_start_method({method!r}, force=True)\n"
    run(choice + recipe("multiprocessing"), tmp_path)


@pytest.mark.scale
@pytest.mark.parametrize(("engine", "variables"), [("Dask", {}), ("Spark", LOCAL_SPARK)])
def test_engine(tmp_path, engine, variables):
    addresses = run(recipe(engine), tmp_path, **variables)
    assert {address.is_loopback for address in addresses} == {True}
