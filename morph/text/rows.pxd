from morph.machine cimport *
from morph.text.folded cimport *
from morph.text.reader cimport Reader

cdef class Rows:
    cdef tuple owner
    cdef Raw items
    cdef readonly Size count
    cdef Size longest
    cdef int load(self, Size row, Folded text) except -1 nogil
    cdef int read(self, Size row, Reader reader) except -1 nogil

cdef class ArrowRows(Rows):
    cdef readonly object array
    cdef Array slots
    cdef Size base, offset, slot_words, buffers
    cdef Flag has_nulls
    cdef int load(self, Size row, Folded text) except -1 nogil
