cimport cython
from morph.machine cimport *
from morph.text.folded cimport Folded
from morph.text.letters cimport *
from morph.trie.nodes cimport *
from morph.vector cimport Vector

@cython.final
cdef class Cursor:
    cdef Trie trie
    cdef Vector key, stack, pairs
    cdef Size nodes_left
    cdef u32 link
    cdef Flag _advance(self) except -1
    cdef u32 next_value(self) except? 0

cdef list near(Trie trie, Array units, Size size, Size distance)
cdef u32 _fill_row(Array rows, Array key, Size depth, Array units, Size size, Size distance) noexcept
