cimport cython
from morph.machine cimport *
from morph.vector cimport Vector

cdef Size SLOTS, WARM_UP, PATIENCE
cdef Size NOT_ASKED, KNOWN, UNKNOWN_WORD
cdef u64 LOW_BYTES, CYRILLIC, SPREAD

@cython.final
cdef class Memo:
    cdef Vector store
    cdef Longs table
    cdef list lemmas
    cdef Flag keeps_lemmas
    cdef Size credit
    cdef Size slot(self, object word) except -2
    cdef int _open(self) except -1
    cdef int keep(self, object word, str lemma) except -1
    cdef Size answer(self, Size slot) noexcept
    cdef void note_answer(self, Size slot, Flag known) noexcept

cdef u64 _chunk(Raw chars, Size length, Size back) noexcept
