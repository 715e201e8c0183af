cimport cython
from morph.dictionary.forms cimport spell_form, write_class
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport Tables
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.folded cimport Folded
from morph.trie.builder cimport build_trie
from morph.trie.keys cimport Keys
from morph.trie.nodes cimport Trie
from morph.vector cimport Interner, Vector

cdef Size STEM_LETTERS, KEPT, LEMMAS
cdef double SMOOTHING, MOST_TRUST

cdef str _suffix(Tables tables, u32 form)
cdef tuple _edit(Tables tables, u32 form)

@cython.final
cdef class _Learner:
    cdef Tables tables
    cdef Interner classes
    cdef Readings found
    cdef Keys keys, endings
    cdef Vector forms, reaches, rules, values, touched, store
    cdef Reals shares, tally
    cdef double least_gain
    cdef int add(self, Folded stem, u32 first, Vector chars, Size marker) except -1
    cdef int learn(self, Size first, Size last, Size depth, dict inherited) except -1
    cdef dict _estimate(self, Size first, Size last, Size depth, dict inherited)
    cdef int _store(self, Array key, Size depth, dict estimate) except -1
    cdef Size _letter(self, Size place, Size depth) noexcept
