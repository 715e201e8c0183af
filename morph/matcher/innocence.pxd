cimport cython
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport Tables
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.matcher.decoder cimport *
from morph.text.letters cimport *
from morph.trie.nodes cimport Trie
from morph.vector cimport Vector

cdef u32 ENGLISH, UNIT, FOREIGN

@cython.final
cdef class Innocence:
    cdef Tables tables
    cdef Readings found
    cdef Trie vocabulary, listed
    cdef Array units, letters
    cdef Size start, end, letter_count, spaces
    cdef Flag is_known(self, Array units, Size start, Size end) noexcept nogil
    cdef Flag excuses(self, Array units, Size start, Size end, Array result, Vector letters, Flag is_alone) noexcept nogil
    cdef Flag _are_two_words(self) noexcept nogil
    cdef Flag _is_number(self) noexcept nogil
    cdef Flag _is_foreign(self, u32 tricks) noexcept nogil
    cdef u32 _neighbour(self, Size step) noexcept nogil
    cdef Flag _is_plain_doubling(self, Array result) noexcept nogil
    cdef Flag _are_ordinary_pieces(self, u32 tricks) noexcept nogil
    cdef Flag _is_ordinary(self, Size start, Size end) noexcept nogil
    cdef Flag _is_ordinary_run(self, Size ordinary, Size numbers) noexcept nogil

cdef Flag is_one_letter_word(u32 unit) noexcept nogil
cdef Flag _is_unlike_russian(u32 small) noexcept nogil
