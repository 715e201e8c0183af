cimport cython
from morph.machine cimport *
from morph.text.letters cimport *
from morph.vector cimport Vector

cdef Size UTF8

@cython.final
cdef class Folded:
    cdef Vector store, gaps
    cdef Array units
    cdef Size size, last_gap
    cdef u32 seen
    cdef int read_str(self, object text) except -1
    cdef int read(self, Raw chars, Size width, Size start, Size end) except -1 nogil
    cdef Size _read_cached(self, Raw chars, Size width, Size start, Size end) noexcept nogil
    cdef int _read_utf8(self, Raw data, Size start, Size end) except -1 nogil
    cdef int _add(self, u32 char) except -1 nogil
    cdef int clear(self, Size room) except -1 nogil
    cdef void keep(self, u32 unit) noexcept nogil
    cdef int skip(self, Flag attached) except -1 nogil
    cdef Size unit_at(self, Size offset) noexcept nogil
    cdef int squeeze(self, Folded source) except -1 nogil
    cdef Size _gap_at(self, Size index) noexcept nogil
    cdef Size start_of(self, Size index) noexcept nogil
    cdef Size end_of(self, Size index) noexcept nogil

cdef Size checked_length(object text) except -1
cdef Size line_breaks(Array units, Size start, Size end) noexcept nogil
