cimport cython
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.trie.nodes cimport Trie
from morph.vector cimport Vector

cdef Size TAG_RECORD
cdef Size UNKNOWN, LATIN, PUNCTUATION, INTEGER, REAL, ROMAN, ADVERB, NAME_INITIAL
cdef Size PATRONYMIC_INITIAL, INDECLINABLE, ABBREVIATED, ORDINAL, CARDINAL, SHAPES

@cython.final
cdef class Tables:
    cdef readonly object container
    cdef readonly Trie words, endings, name_endings, prefixes, stressed
    cdef Array classes, forms, affixes, tags, weights
    cdef Size class_words, form_count, affix_count, tag_count
    cdef u32 weight_mask
    cdef Vector shapes
    cdef Flag _is_sound(self) noexcept
    cdef u32 shape(self, Size kind) noexcept nogil
    cdef u32 tag(self, u32 form) noexcept nogil
    cdef u32 traits(self, u32 form) noexcept nogil
    cdef u32 cells(self, u32 form) noexcept nogil
    cdef u32 first(self, u32 form) noexcept nogil
    cdef u32 end(self, u32 form) noexcept nogil
    cdef u32 headword(self, u32 form) noexcept nogil
    cdef Size prefix_length(self, u32 form) noexcept nogil
    cdef Size suffix_length(self, u32 form) noexcept nogil
    cdef Array suffix(self, u32 form) noexcept nogil
    cdef u32 counterpart(self, u32 form, u32 model) noexcept nogil
