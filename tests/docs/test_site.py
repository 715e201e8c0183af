"""What a strict build of the site does not check."""

import re
from pathlib import Path

import pytest

import morph
from tools.manual.hooks import with_plain_bars, with_site_links

ROOT = Path(__file__).parents[2]


def test_api_pages_show_every_public_name():
    pages = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/api/*.md"))
    assert set(re.findall(r"^::: morph\.(\w+)$", pages, re.MULTILINE)) == set(morph.__all__)


@pytest.mark.parametrize(
    ("page", "written", "in_site"),
    [
        ("design.md", "../CONTRIBUTING.md#compiled-modules", "contributing.md#compiled-modules"),
        ("contributing.md", "docs/design.md", "design.md"),
        ("licences.md", "../LICENSE", "licence.txt"),
        ("api/errors.md", "../../CHANGELOG.md", "../changelog.md"),
        ("index.md", "api/errors.md", "api/errors.md"),
        ("index.md", "../setup.py", "../setup.py"),
        ("index.md", "#install", "#install"),
        ("index.md", "https://opencorpora.org", "https://opencorpora.org"),
    ],
)
def test_links_follow_the_site(page, written, in_site):
    assert with_site_links(f"[a]({written})", page) == f"[a]({in_site})"


def test_only_code_in_a_table_loses_its_escapes():
    assert with_plain_bars("| `a\\|b` | c\\|d |\n`e\\|f`") == "| `a|b` | c\\|d |\n`e\\|f`"
