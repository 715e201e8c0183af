cimport cython
from morph.machine cimport *
from morph.text.folded cimport Folded
from morph.trie.keys cimport Keys
from morph.trie.nodes cimport *
from morph.vector cimport Interner, Vector

@cython.final
cdef class _Builder:
    cdef Vector words, pending, path, inherited
    cdef Interner registry
    cdef Trie base
    cdef Size nodes
    cdef int choose_codes(self, Keys keys) except -1
    cdef int open(self, u32 letter) except -1
    cdef u32 close(self) except 0
    cdef int _inherit(self, u32 link, Size first) except -1
    cdef int _write_children(self, Size first) except -1

cdef Trie build_trie(Keys keys, Array values, Flag share, Trie base)
