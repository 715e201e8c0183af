"""Russian morphology, and finding words and phrases in any grammatical form."""

from morph.errors import FileError, InflectionError, InputError, LimitError, MorphError

TYPE_CHECKING = False  # importing typing would take most of the start-up budget
if TYPE_CHECKING:
    from morph.dictionary.dictionary import Dictionary
    from morph.dictionary.parse import Parse
    from morph.dictionary.results import Word, Words
    from morph.dictionary.tokens import Sentence, Sentences, Token, Tokens
    from morph.grammar.tag import Tag
    from morph.matcher.matcher import Matcher
    from morph.matcher.results import Match, Matches
    from morph.matcher.term import Term

__version__ = "0.2.0"
__all__ = [
    "Dictionary",
    "FileError",
    "InflectionError",
    "InputError",
    "LimitError",
    "Match",
    "Matcher",
    "Matches",
    "MorphError",
    "Parse",
    "Sentence",
    "Sentences",
    "Tag",
    "Term",
    "Token",
    "Tokens",
    "Word",
    "Words",
]
_MODULES = {
    "Dictionary": "dictionary.dictionary",
    "Parse": "dictionary.parse",
    "Tag": "grammar.tag",
    "Word": "dictionary.results",
    "Words": "dictionary.results",
    "Token": "dictionary.tokens",
    "Tokens": "dictionary.tokens",
    "Sentence": "dictionary.tokens",
    "Sentences": "dictionary.tokens",
    "Matcher": "matcher.matcher",
    "Match": "matcher.results",
    "Matches": "matcher.results",
    "Term": "matcher.term",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """A program pays only for the classes that it uses."""
        if name not in _MODULES:
            raise AttributeError(f"module 'morph' has no attribute {name!r}")
        try:
            module = __import__(f"morph.{_MODULES[name]}", fromlist=[name])
        except ModuleNotFoundError as error:
            if error.name != "cython":  # only the uncompiled sources import it
                raise
            raise ImportError(
                f"{__path__[0]} is a checkout that is not built, and it hides any installed morph: "
                "start Python in another folder, or run `make build` and use .venv/bin/python"
            ) from None
        return globals().setdefault(name, getattr(module, name))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
