cimport cython
from morph.machine cimport *
from morph.text.folded cimport *
from morph.vector cimport Vector

cdef Size SHORT, LONG, SURELY_FEW

cdef class Reader:
    cdef Folded text
    cdef Vector starts, ends, ids
    cdef Size base, first, last, reach, characters
    cdef Flag finished
    cdef object token_starts
    cdef int reset(self) except -1 nogil
    cdef int process(self) except -1 nogil
    cpdef int read_all(self, object text) except -1
    cdef int read_window(self, object text, Size base, Size start, Size end) except -1
    cdef int process_part(self, Size start, Size end) except -1 nogil
    cdef int check_room(self, Size count) except -1 nogil
    cdef int report(self, Size start, Size end, u32 number) except -1 nogil
    cdef int place(self, Size first, Folded text, u32 base) except -1 nogil

cdef class Pool:
    cdef Reader spare
    cdef Reader make_reader(self)
    cdef Reader borrow(self)
    cdef int give_back(self, Reader reader) except -1
