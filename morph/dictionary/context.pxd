cimport cython
from morph.dictionary.analysis cimport *
from morph.dictionary.neighbours cimport *
from morph.dictionary.plausibility cimport add_gain, guess_weights
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.letters cimport *
from morph.vector cimport Vector

cdef Size REACH, FEATURES
cdef u32 HOPELESS

@cython.final
cdef class Context:
    cdef Readings found
    cdef Tables tables
    cdef Neighbours words
    cdef Vector clues, features
    cdef Array left, right, far_left, far_right, verb
    cdef u32 least_cost, skipped
    cdef int start(self, Array units, Vector bounds, Vector values) except -1 nogil
    cdef u32 casing(self, Size word) noexcept nogil
    cdef void load(self, Size word) noexcept nogil
    cdef int _group(self, Size word) except -1 nogil
    cdef int prepare(self, Size word) except -1 nogil
    cdef Size choose(self, Size word, Flag lemma_only) except -1 nogil
    cdef Flag _is_settled(self, Size best) noexcept nogil
    cdef Array _governor(self, Size word) noexcept nogil
    cdef Array _verb(self, Size word, Size side) noexcept nogil
    cdef void _gather_clues(self, Size word) noexcept nogil
    cdef Array features_of(self, Size index) noexcept nogil
    cdef inline void _pair(self, Size first, Size last, u32 aspect) noexcept nogil

cdef u32 _subject_cells(u32 traits) noexcept nogil
cdef u32 _agreement(u32 traits, u32 cells, Array other) noexcept nogil
