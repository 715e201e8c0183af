from morph.machine cimport *

cdef Size ONE, FEW, MANY, FRACTION

cpdef Size category_of(object number) except -1
