cimport cython
from morph.machine cimport *
from morph.trie.automaton cimport Automaton
from morph.text.letters cimport LETTER
from morph.trie.nodes cimport Trie
from morph.vector cimport Vector

cdef u32 FINAL, ALLOWED, CAPITALISED, INFLECTS
cdef u32 GLUED, NO_YO, MAY_STAY, OWN_GROUP, UNLINKED
cdef u32 WITH_YO, ANY_YO

cdef u64 SPREAD

cdef u32 signature(Array units, Size start, Size end) noexcept nogil

@cython.final
cdef class TermTables:
    cdef Trie vocabulary, fragments
    cdef Automaton phrases, letters
    cdef object container
    cdef Array entries, records, slots, filter
    cdef Size entry_words, record_words, slot_words, filter_words, longest
    cdef Flag has_marks, has_edge_marks, has_spaces, has_allowed, has_capitalised, has_latin, evasion, context, by_first_rules
    cdef int look_up(self, Array units, Vector bounds, Vector found) except -1 nogil
    cdef int _sift(self, Array units, Vector bounds, Vector found) except -1 nogil
    cdef Array slot(self, u32 position) noexcept nogil
    cdef u32 cells(self, u32 entry, Array slot, u32 written) noexcept nogil
