cimport cython
from morph.machine cimport *
from morph.text.letters cimport *
from morph.trie.nodes cimport Trie
from morph.vector cimport Vector

cdef u32 SOUND, INNER, SYMBOL, SET_APART, STARRED, UNFINISHED
cdef Size LINK, LAST, COST, TRAIL, AT, TRICKS, STATE, MOST_STATES, LONGEST_GAP
cdef Size END, RESULT
cdef u32 SKIP_COST, LOOK_COST, REPEAT_COST

@cython.final
cdef class Decoder:
    cdef Trie stand_ins
    cdef Vector readings, states, moved, trails, results, letters, children
    cdef Size furthest, steps
    cdef Size run(self, Trie trie, Array units, Size start, Size stop, Flag any_end) except -1 nogil
    cdef int _expand(self, Trie trie, Array units, Array state) except -1 nogil
    cdef int _read_as(self, Trie trie, Array state, u32 letter, Size end, u32 cost, u32 tricks) except -1 nogil
    cdef Array _offer(self, Array state, u32 link, u32 letter, Size end, u32 cost, u32 tricks) except? NULL nogil
    cdef int _accept(self, Trie trie, Size position) except -1 nogil
    cdef Array result(self, Size index) noexcept nogil
    cdef Size spell(self, Array result) except -1 nogil
