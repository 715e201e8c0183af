cimport cython
from morph.machine cimport *
from morph.trie.automaton cimport Automaton
from morph.trie.nodes cimport Trie

cdef u32 FINAL, ALLOWED, CAPITALISED, INFLECTS
cdef u32 GLUED, NO_YO, MAY_STAY, OWN_GROUP, UNLINKED
cdef u32 WITH_YO, ANY_YO

@cython.final
cdef class TermTables:
    cdef Trie vocabulary, fragments
    cdef Automaton phrases, letters
    cdef object container
    cdef Array entries, records, slots
    cdef Size entry_words, record_words, slot_words
    cdef Flag has_marks, has_spaces, has_allowed, has_capitalised, has_latin, evasion, context
    cdef u32 class_of(self, u32 entry) noexcept nogil
    cdef Array slot(self, u32 position) noexcept nogil
    cdef u32 cells(self, u32 entry, Array slot, u32 written) noexcept nogil
