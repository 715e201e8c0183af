cimport cython
from morph.machine cimport *
from morph.text.letters cimport *
from morph.vector cimport Vector

@cython.final
cdef class Keys:
    cdef Vector letters, ends, order, groups, spare
    cdef Size add(self, Array units, Size start, Size end) except -1 nogil
    cdef Size add_reversed(self, Array units, Size start, Size end) except -1 nogil
    cdef Size close(self) except -1 nogil
    cdef Size sort(self) except -1
    cdef void _insertion_sort(self, Array pairs, Size count) noexcept nogil
    cdef int _radix_sort(self, Array pairs, Size count) except -1 nogil
    cdef inline Array key(self, Size number) noexcept nogil
    cdef inline Size length(self, Size number) noexcept nogil
    cdef Size shared(self, Size group, Size other) noexcept nogil
    cdef Size first_of(self, Size group) noexcept nogil
