cimport cython
from morph.dictionary.analysis cimport *
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.folded cimport line_breaks
from morph.text.letters cimport *
from morph.vector cimport Vector

cdef Size SPELLING, ENDING, TOP, KINDS, NOUN_CELLS, MODIFIER_CELLS, GAP, CASING, OWNER, SKETCH
cdef Size _RING
cdef u32 BOUNDARY

@cython.final
cdef class Neighbours:
    cdef Readings found
    cdef Vector sketches, blank
    cdef Array units, bounds, values
    cdef Size count
    cdef void start(self, Array units, Vector bounds, Vector values) noexcept nogil
    cdef u32 gap(self, Size word) noexcept nogil
    cdef u32 casing(self, Size word) noexcept nogil
    cdef void load(self, Readings found, Size word) noexcept nogil
    cdef Array sketch(self, Size word) noexcept nogil
    cdef Array beside(self, Size word, Size side) noexcept nogil
    cdef Array draw(self, Readings found, Size word) noexcept nogil
