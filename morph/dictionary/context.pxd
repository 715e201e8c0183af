cimport cython
from morph.dictionary.analysis cimport *
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.letters cimport *
from morph.text.folded cimport line_breaks
from morph.vector cimport Vector

cdef Size REACH, FEATURES
cdef Size SPELLING, TOP, KINDS, NOUN_CELLS, MODIFIER_CELLS, GAP, CASING, SKETCH
cdef u32 BOUNDARY

@cython.final
cdef class Context:
    cdef Readings found
    cdef Vector sketches, clues, features, blank
    cdef Tables tables
    cdef u32 least_cost
    cdef Array units, bounds, values
    cdef Size count, sketched_to
    cdef int start(self, Array units, Vector bounds, Vector values) except -1 nogil
    cdef u32 _gap(self, Size word) noexcept nogil
    cdef u32 casing(self, Size word) noexcept nogil
    cdef void load(self, Size word) noexcept nogil
    cdef void _sketch(self, Size word) noexcept nogil
    cdef Array _neighbour(self, Size word, Size distance) noexcept nogil
    cdef Size choose(self, Size word, Flag lemma_only) except -1 nogil
    cdef int prepare(self, Size word) except -1 nogil
    cdef int _gather_clues(self, Size word) except -1 nogil
    cdef u32 _governor(self, Size word) noexcept nogil
    cdef u32 _verbs_near(self, Size word) noexcept nogil
    cdef Array features_of(self, Size word, Size index) noexcept nogil
cdef u32 _agreement(u32 traits, u32 cells, Array other) noexcept nogil
