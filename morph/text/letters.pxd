from morph.machine cimport *

cdef u32 LETTER, VARIANT, CAPITAL, WORD, DIGIT, RUSSIAN, SPACE, BREAK, MARK, JOINER, POINT
cdef u32 COMPOSED, PASSED_OVER, COMBINING
cdef Size CACHED
cdef Array UNITS

cdef u32 unit_of(u32 char) noexcept nogil
cdef u32 _classify(u32 char) noexcept nogil
cdef Flag _is_combining(u32 char) noexcept nogil
cdef Flag _is_invisible(u32 char) noexcept nogil
cdef u32 composed(u32 unit, u32 mark) noexcept nogil
cdef u32 spelt(u32 unit) noexcept nogil
cdef Flag is_vowel(u32 unit) noexcept nogil
cdef Flag is_latin(u32 unit) noexcept nogil
cdef Flag is_punctuation(u32 unit) noexcept nogil
