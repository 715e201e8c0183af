cimport cython
from morph.dictionary.tables cimport *
from morph.machine cimport *
from morph.vector cimport Vector

@cython.final
cdef class Tagset:
    cdef Tables tables
    cdef list lines, tags
    cdef dict places, after_numbers
    cdef Vector masks
    cdef object of(self, u32 form)
    cdef Size nearest(self, u32 form, object required, Vector scratch) except -2
    cdef Size _place(self, object grammeme) except -1
