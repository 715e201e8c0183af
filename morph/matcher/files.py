"""A matcher's container: its own sections, and the dictionary that it needs."""

from collections.abc import Mapping
from typing import Any

from morph.dictionary.sharing import shared_morphology
from morph.errors import InputError, damaged
from morph.matcher.catalog import Catalog
from morph.matcher.records import FORMAT_VERSION
from morph.storage.bundled import data_bytes
from morph.storage.container import DICTIONARY, MATCHER, Container, meta_section
from morph.tagger.morphology import Morphology

_EMBEDDED = "dictionary."


def assemble(
    sections: Mapping[str, memoryview], facts: Mapping[str, Any], morphology: Morphology
) -> Container:
    """The bundled dictionary is left out: nothing in the file depends on its version."""
    source, own_words = morphology.source, morphology.own_words
    embedded = {} if source is None else source.sections("automaton.")
    return Container(
        "the matcher",
        MATCHER,
        {
            "meta": meta_section({**facts, "own_words": list(own_words.items())}),
            **sections,
            **{_EMBEDDED + name: data for name, data in embedded.items()},
        },
        FORMAT_VERSION,
    )


def complete(container: Container, catalog: Catalog) -> Container:
    """The container with the texts of the terms, which only a file needs."""
    sections = container.sections() | catalog.sections()
    return Container(container.origin, MATCHER, sections, container.version)


def morphology_of(container: Container) -> Morphology:
    names = [name for name in container.sizes() if name.startswith(_EMBEDDED)]
    sections = {name.removeprefix(_EMBEDDED): container[name] for name in names}
    source = Container(container.origin, DICTIONARY, sections) if sections else None
    try:
        return shared_morphology(source, dict(container.facts().get("own_words", ())))
    except (TypeError, ValueError) as error:
        cause = str(error) if isinstance(error, InputError) else "they are malformed"
        raise damaged(container.origin, f"its own words can't be used: {cause}") from None


FILTERS = ("profanity.morph.gz", "profanity-and-insults.morph.gz")  # the build makes them


def bundled_filter(insults: bool) -> Container:
    name = FILTERS[bool(insults)]
    return Container.read(data_bytes(name), name, MATCHER)
