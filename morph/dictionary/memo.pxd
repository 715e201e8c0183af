cimport cython
from morph.machine cimport *
from morph.trie.nodes cimport Trie
from morph.vector cimport Vector

cdef Size SLOTS, WARM_UP, PATIENCE
cdef Size _absent
cdef Longs PRESENT
cdef u64 LOW_BYTES, CYRILLIC, SPREAD

@cython.final
cdef class Memo:
    cdef Vector store
    cdef Longs table
    cdef list lemmas
    cdef Flag keeps_lemmas
    cdef Size credit
    cdef inline Size slot(self, object word) except -2
    cdef int _open(self) except -1
    cdef Size _slot_again(self, object word) except -2
    cdef int note_known(self, object word, Flag known) except -1
    cdef int keep(self, object word, str lemma) except -1
    cdef Size knows(self, object word, Trie words) except -2

cdef u64 _chunk(Raw chars, Size length, Size back) noexcept
