cimport cython
from morph.dictionary.core cimport Core
from morph.dictionary.parse cimport Parse, parses_of
from morph.dictionary.readings cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.dictionary.token cimport *
from morph.vector cimport Vector

@cython.final
cdef class Phrase:
    cdef list tokens
    cdef Size count
    cdef Vector store
    cdef Array roles, cells
    cdef Flag understood
    cdef int read(self, list[Token] tokens, u32 pos) except -1
    cdef inline Token token(self, Size index)
    cdef Flag _read_words(self, Size first, u32 pos) except -1
    cdef Flag _is_clause(self, Size first) except -1
    cdef Flag _verb(self, Size first, Size end, u32 flags) except -1
    cdef Size _noun_phrase(self, Size first, u32 wanted) except -1
    cdef Size _noun_group(self, Size first, u32 wanted) except -1
    cdef Size _postposed(self, Size first, u32 cells) except -1
    cdef Flag _opens_group(self, Size index) except -1
    cdef Size _full_name(self, Size first, u32 wanted, Size least) except -1
    cdef Size _name_end(self, Size first, Size least) except -1
    cdef u32 _name_cell(self, Size first, Size end) except? 0
    cdef void _assign(self, Size index, u32 role, u32 cells) noexcept
