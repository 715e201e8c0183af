cimport cython
from morph.machine cimport *
from morph.text.spans cimport Span, Spans
from morph.vector cimport Vector

@cython.final
cdef class Match(Span):
    cdef readonly object term, label

cdef class Matches(Spans):
    cdef object catalog
    cdef Span item(self, Size index)
    cdef dict _used_terms(self)

cdef class RowMatches(Matches):
    cdef Vector row_column
    cdef object source_of(self, Size index)

cdef Match new_match(object source, Size start, Size end, object names)
