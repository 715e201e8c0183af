"""The model by which evasion decides. A cost is minus the logarithm of a chance, in nats.

A stretch of text is a disguise if writing a term with its tricks costs less than writing the same
characters as ordinary text.
"""

from __future__ import annotations

from morph.native.markers import inline, noexcept
from morph.native.primitives import u32

# Tricks. Those up to HIDDEN also mark the readings of a stand-in, above its letter.
LOOK = 1 << 21
SOUND = 1 << 22
LAYOUT = 1 << 23
HIDDEN = 1 << 24  # a blank such as * stands for any letter
STRETCHED = 1 << 25
SET_APART = 1 << 26

# As a disguise: the term, then each kind of trick, then each use of it.
TERM = 8
PHRASE_WORD = 1  # the rest of the phrase has yet to match
LOOK_KIND, SOUND_KIND, LAYOUT_KIND, HIDDEN_KIND, STRETCH_KIND, APART_KIND = 4, 6, 7, 5, 4, 6
GLUE_KIND = 5
SHORT_AND_GLUED = 4  # a term that might as well be an ending
RAREST_GLUED = 17
USE = 1
FAINT_LIKENESS = 2
BLANK = 2
UNEVEN_GAP = 7  # one that is unlike the first
SHORT_AND_APART = 4
CUT_AS_PROSE = 7  # long pieces with a mark and a space between
CUT_TRANSLITERATION = 10  # short foreign words spell much by chance: de la
SHOUTED = 3  # capitals make Latin letters an acronym rather than a transliteration
UNEXPLAINED_LETTER = 2  # of the word round a fragment or root, beyond its USE

# As ordinary text: words...
COMMONEST_WORD = 3
UNKNOWN_WORD, UNKNOWN_LETTER = 6, 2
PREFIXED_WORD = 18
NAME_RELIEF = 5  # most unknown words are names
LATIN_WORD, LATIN_NAME_RELIEF, DOUBLE_RELIEF = 10, 2, 4  # a name among Russian words gets twice
AMONG_FOREIGN_RELIEF = 5
ENGLISH_WORD = 8
NUMBER = 5  # and one for each digit
MEASURE = 2
DIGITS_TOUCH_LETTERS = 3
MIXED_SCRIPTS, MIXED_LETTER = 16, 3
MARKED_LETTER = 4
# ...single letters...
ONE_LETTER_WORD, WORD_AFTER_LETTER, LONE_LETTER = 4, 6, 8
INITIAL, ABBREVIATED = 5, 6  # each with its point or bracket
FOREIGN_LETTER = 2
EXPECTED_LETTER = 1  # the next of a list, or the second of т. е.
# ...and what stands between them.
PUNCTUATION, GLUED_PUNCTUATION, SYMBOL, REPEATED_MARK = 2, 4, 10, 1


@inline
@noexcept
def cost_of_kinds(tricks: u32) -> u32:
    return (
        LOOK_KIND * (tricks & LOOK != 0)
        + SOUND_KIND * (tricks & SOUND != 0)
        + LAYOUT_KIND * (tricks & LAYOUT != 0)
        + HIDDEN_KIND * (tricks & HIDDEN != 0)
        + STRETCH_KIND * (tricks & STRETCHED != 0)
        + APART_KIND * (tricks & SET_APART != 0)
    )
