"""What a compiled file says about where its words came from."""

UNKNOWN = "unknown"


def opencorpora_provenance(revision: str = UNKNOWN) -> dict[str, str]:
    return {"source": "opencorpora.org", "revision": revision, "licence": "CC BY-SA 3.0"}


def word_list_provenance() -> dict[str, str]:
    return {"source": "word list", "revision": UNKNOWN, "licence": UNKNOWN}
