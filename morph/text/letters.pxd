from morph.machine cimport *

cdef u32 LETTER, VARIANT, CAPITAL, WORD, DIGIT, RUSSIAN, SPACE, BREAK, MARK, JOINER, POINT
cdef u32 COMPOSED, FILLER, ESCAPE, PASSED_OVER, COMBINING
cdef Array UNITS, FIRST_RULES_UNITS

cdef u32 unit_of(u32 char) except? 2 nogil
cdef u32 unit_by_first_rules(u32 char) noexcept nogil
cdef u32 _classify(u32 char) except? 2 nogil
cdef u32 _canonical(u32 char) except? 2
cdef Flag _is_symbol(u32 char) noexcept nogil
cdef u32 _visible_unit(u32 char) noexcept nogil
cdef Flag is_accent(u32 char) noexcept nogil
cdef Flag _is_invisible(u32 char) noexcept nogil
cdef u32 with_mark(u32 unit, u32 mark) noexcept nogil
cdef u32 russian_twin(u32 unit) noexcept nogil
cdef Flag is_spacing_stress(u32 unit) noexcept nogil
cdef Flag is_stressed(u32 unit) noexcept nogil
cdef Flag takes_own_marks(u32 unit) noexcept nogil
cdef u32 spelt(u32 unit) noexcept nogil
cdef Flag is_vowel(u32 unit) noexcept nogil
cdef Flag is_latin(u32 unit) noexcept nogil
cdef Flag is_punctuation(u32 unit) noexcept nogil
