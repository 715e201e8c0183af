"""Trains dicts/tagger.bin: fine-tunes the teacher, has it label text, and fits the student.

Usage: python -m tools.training.train_tagger --gold FILE... --text FILE... --work FOLDER

The teacher and its labels are kept in FOLDER, and a later run goes on from what is there.
"""

import argparse
from pathlib import Path

import numpy

import morph
from morph.storage.bundled import DATA
from morph.storage.container import TAGGER, Container
from tools.training.homographs import homograph_phrases
from tools.training.labelling import label_shards, passages_of, read_shards
from tools.training.lessons import Lesson, Types, joined, labelled, taught
from tools.training.quantising import start_from, tagger_file
from tools.training.student import FURTHER_RATE, RATE, Batches, Student, Words, vocabulary_of
from tools.training.treebanks import Sentence, read_sentences, squeezed

TREEBANK_REPEATS = 2  # in each pass
BARE_SHARDS = 10  # one in so many is read a second time, without capitals and stops
OLD_CONVENTIONS = {"ru_taiga-ud-train", "opencorpora-unambiguous"}  # for parts of speech


def label_text(sentences: list[Sentence], texts: list[Path], work: Path) -> None:
    from tools.training.teacher import Teacher

    teacher = Teacher()
    if not (work / "teacher.pt").exists():
        teacher.fit([each for each in sentences if each.part == "training"])
        teacher.save(work / "teacher.pt")
    teacher.load(work / "teacher.pt")
    set_aside = {squeezed(each.text) for each in sentences if each.part != "training"}
    label_shards(teacher, passages_of(texts, set_aside), work)


def make_lesson(sentences: list[Sentence], work: Path) -> tuple[Words, Lesson]:
    ru = morph.Dictionary()
    types = Types(ru)
    lessons = []
    for number, shard in enumerate(read_shards(work)):
        lessons.append(taught(types, shard, False))
        if number % BARE_SHARDS == 0:
            lessons.append(taught(types, shard, True))
    for corpus in sorted({each.corpus for each in sentences}):
        own = [each for each in sentences if each.corpus == corpus and each.part == "training"]
        lesson = labelled(types, own, corpus not in OLD_CONVENTIONS)
        lessons += [lesson] * (TREEBANK_REPEATS if own[0].universal else 1)
    lessons += [labelled(types, homograph_phrases(ru), False)] * TREEBANK_REPEATS
    clue_counts = numpy.array(list(map(len, types.clues)))
    words = Words(clue_counts, numpy.concatenate(types.clues), types.counts, types.rows)
    return words, joined(lessons)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gold", nargs="+", type=Path, required=True, help="labelled files")
    parser.add_argument("--text", nargs="+", type=Path, default=[], help="plain text to label")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--passes", type=int, default=26, help="0 only labels the text")
    parser.add_argument("--start-from", type=Path, help="a tagger.bin to go on training")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    sentences = list(read_sentences(arguments.gold))
    if arguments.text:
        label_text(sentences, arguments.text, arguments.work)
    if not arguments.passes:
        return
    words, lesson = make_lesson(sentences, arguments.work)
    student = Student(vocabulary_of(words, lesson))
    if arguments.start_from:
        start_from(Container.open(arguments.start_from, TAGGER), student)
    rate = FURTHER_RATE if arguments.start_from else RATE
    student.fit([Batches(words, student.vocabulary, lesson)] * arguments.passes, rate)
    Path(DATA, "tagger.bin").write_bytes(b"".join(tagger_file(student).chunks()))


if __name__ == "__main__":
    main()
