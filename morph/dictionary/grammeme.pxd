cimport cython
from morph.machine cimport same_text

@cython.final
cdef class Grammeme(str):
    cdef str category
    cdef frozenset values
