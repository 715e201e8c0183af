from morph.machine cimport *

cdef Size ONE, FEW, MANY, FRACTION

cdef Size _category(object number) except -1
