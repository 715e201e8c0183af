cimport cython
from morph.dictionary.tables cimport Tables
from morph.machine cimport *
from morph.matcher.decoder cimport *
from morph.matcher.innocence cimport Innocence, is_one_letter_word
from morph.matcher.tables cimport TermTables
from morph.text.folded cimport Folded
from morph.text.letters cimport *
from morph.trie.nodes cimport Trie
from morph.vector cimport Vector

cdef Size LONGEST_REREAD, GLANCE, LONGEST_AFFIX

@cython.final
cdef class Unmasker:
    cdef TermTables terms
    cdef Trie words, stand_ins
    cdef Decoder decoder, rival
    cdef Innocence innocence
    cdef Folded clean
    cdef Vector without_fillers
    cdef Array units, original
    cdef Size size, copied, quiet_to, explored
    cdef Flag rewrite(self, Folded text, Vector tokens) except -1 nogil
    cdef Array _fillers_as_marks(self, Folded text) except NULL nogil
    cdef Size _next_odd(self, Size index) noexcept nogil
    cdef Flag _is_set_apart(self, Size start, Size end) noexcept nogil
    cdef Flag _is_suspect(self, Trie trie, Size start) noexcept nogil
    cdef Flag _decode(self, Trie trie, Size start, Size token_start, Flag inside) except -1 nogil
    cdef Flag _is_disguise(self, Size start, Array result, Flag inside) except -1 nogil
    cdef Flag _is_whole_term(self, Array result) noexcept nogil
    cdef Flag _is_term(self, Array rival) except -1 nogil
    cdef Flag _is_in_longer_word(self, Size start, Size end, Size letters, Flag spaced) except -1 nogil
    cdef Flag _may_extend(self, Size start, Size end, Size outer_start, Size outer_end, Flag spaced) noexcept nogil
    cdef int _replace(self, Array result) except -1 nogil
    cdef int _copy_to(self, Size end) except -1 nogil
