cimport cython
from morph.machine cimport *

@cython.final
cdef class Vector:
    cdef Array data
    cdef readonly Size size
    cdef Size capacity
    cdef Array reserve(self, Size capacity) except NULL nogil
    cdef int shrink(self, Size size) except -1 nogil
    cdef inline Array resize(self, Size size) except NULL nogil
    cdef Array zeros(self, Size size) except NULL nogil
    cdef inline Array grow(self, Size count) except NULL nogil
    cdef int push(self, u32 word) except -1 nogil
    cdef int push_pair(self, u32 first, u32 second) except -1 nogil
    cdef int extend(self, Array words, Size count) except -1 nogil

@cython.final
cdef class Interner:
    cdef Vector pool, table
    cdef Size slots, used
    cdef Flag bounded
    cdef Size intern(self, Size start) except -1
    cdef Flag _equal(self, Size earlier, Size start) noexcept nogil
    cdef int _double(self) except -1
