cimport cython
from morph.machine cimport *
from morph.text.letters cimport *
from morph.vector cimport Vector

cdef Size UTF8, MOST_MARKS
cdef u32 MALFORMED, KEYCAP

@cython.final
cdef class Folded:
    cdef Vector store, gaps, cluster, twins
    cdef Array units
    cdef Size size, last_gap, position
    cdef Flag by_first_rules
    cdef u32 seen
    cdef int read_str(self, object text) except -1
    cdef int read_word(self, object word) except -1
    cdef Flag read(self, Raw chars, Size width, Size start, Size end) except -1 nogil
    cdef Size _read_cached(self, Raw chars, Size width, Size start, Size end) noexcept nogil
    cdef Size _read_cached_utf8(self, Raw data, Size start, Size end) noexcept nogil
    cdef u32 _char_at(self, Raw chars, Size width, Size start, Size end) noexcept nogil
    cdef Size _read_special(self, Raw chars, Size width, Size start, Size end) except -1 nogil
    cdef Flag _after_gap(self) noexcept nogil
    cdef Size _read_marks(self, Raw chars, Size width, Size start, Size end) except -1 nogil
    cdef Size _compose(self, Vector cluster) except -1 nogil
    cdef void _replace_last(self, u32 unit) noexcept nogil
    cdef void _replace_twins(self) noexcept nogil
    cdef int clear(self, Size room) except -1 nogil
    cdef void keep(self, u32 unit) noexcept nogil
    cdef int skip(self, Flag attached) except -1 nogil
    cdef Size unit_at(self, Size offset) noexcept nogil
    cdef int squeeze(self, Folded source) except -1 nogil
    cdef Size _gap_at(self, Size index) noexcept nogil
    cdef Size start_of(self, Size index) noexcept nogil
    cdef Size end_of(self, Size index) noexcept nogil

cdef Flag _continues(Raw data, Size index) noexcept nogil
cdef Size _colour_code_end(Raw chars, Size width, Size start, Size end) noexcept nogil
cdef int _compose_in_place(Vector cluster) except -1
cdef Size checked_length(object text) except -1
cdef Size line_breaks(Array units, Size start, Size end) noexcept nogil
