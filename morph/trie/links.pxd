cimport cython
from morph.machine cimport *
from morph.trie.automaton cimport *
from morph.trie.nodes cimport *
from morph.vector cimport Interner, Vector

@cython.final
cdef class _Linker:
    cdef Trie source, states
    cdef Vector words, outputs, weights
    cdef Interner leaves, records
    cdef Size dense_left, nodes_left, depth
    cdef int link_all(self) except -1
    cdef Size _link_children(self, Size position) except -1
    cdef u32 _child(self, u32 parent, u32 letter, u32 source) except 0
    cdef u32 _copy(self, u32 source, u32 failure) except 0
    cdef Size _output(self, u32 value, u32 inherited) except -1
