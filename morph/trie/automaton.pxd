cimport cython
from morph.machine cimport *
from morph.text.letters cimport *
from morph.trie.nodes cimport *
from morph.vector cimport Vector

cdef Size LENGTH, VALUE, NEXT, TOTAL, RECORD, LANES

@cython.final
cdef class Automaton:
    cdef readonly Trie states
    cdef object owner
    cdef Array outputs
    cdef Size output_count
    cdef u32 dense
    cdef int run(self, Array letters, u32 bits, Size count, Flag backward, Vector found) except -1 nogil
    cdef void _advance(self, Array lanes, Size lane_count, Array letters, u32 bits, Array reached, Size origin, Size stride, Size length) noexcept nogil
    cdef Array record(self, u32 output) noexcept nogil
    cdef u32 shorter(self, u32 output) noexcept nogil

cdef u32 transition(Trie states, u32 state, u32 letter) noexcept nogil
