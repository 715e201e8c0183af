"""The spaCy component "morph_ru". spaCy finds it by its entry point."""

from typing import Any

from spacy.language import Language

from morph.dictionary.dictionary import Dictionary


class Tagger:
    """Sets `lemma_`, `pos_`, `tag_` and `morph` on spaCy's own tokens."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary

    def __call__(self, doc: Any) -> Any:
        for token in doc:
            if token.is_space:
                token.lemma_, token.pos_ = token.text, "SPACE"
        for sentence in self._sentences(doc):
            parses = self.dictionary.parse_sentence([token.text for token in sentence])
            for token, parse in zip(sentence, parses, strict=True):
                token.lemma_, token.pos_, token.tag_ = parse.lemma, parse.upos, str(parse.tag)
                token.set_morph(parse.feats)
        return doc

    def _sentences(self, doc: Any) -> list[list[Any]]:
        """The pipeline's own sentences if it has set any, or else the dictionary's."""
        if len(doc) > 1 and doc.has_annotation("SENT_START"):
            starts = {sentence.start_char for sentence in doc.sents}
        else:
            starts = {sentence.start for sentence in self.dictionary.sentences(doc.text)}
        sentences: list[list[Any]] = [[]]
        for token in doc:
            if token.idx in starts:
                sentences.append([])
            if not token.is_space:
                sentences[-1].append(token)
        return sentences


def make_tagger(
    nlp: Any, name: str, dictionary: str | None, words: dict[str, str | None] | None
) -> Tagger:
    return Tagger(Dictionary(dictionary, words))


Language.factory(
    "morph_ru",
    default_config={"dictionary": None, "words": None},
    assigns=["token.lemma", "token.pos", "token.tag", "token.morph"],
    func=make_tagger,
)
