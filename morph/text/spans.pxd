cimport cython
from morph.machine cimport *
from morph.text.reader cimport Reader
from morph.vector cimport Vector

cdef Vector NOTHING

@cython.no_gc
cdef class Span:
    cdef readonly Size start, end
    cdef object source
    cdef Size base

cdef class Spans:
    cdef object source
    cdef Vector start_column, end_column, id_column
    cdef int take(self, Reader reader) except -1
    cdef Span item(self, Size index)
    cdef object source_of(self, Size index)
    cdef str text_of(self, Size index)

cdef class _Iterator:
    cdef Spans spans
    cdef Size index
