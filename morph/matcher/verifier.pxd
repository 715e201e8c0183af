cimport cython
from morph.dictionary.readings cimport variants_of
from morph.dictionary.tables cimport Tables
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.matcher.homonyms cimport Judge
from morph.matcher.tables cimport *
from morph.text.folded cimport Folded, line_breaks
from morph.text.letters cimport *
from morph.vector cimport Vector

cdef Size NOTED

@cython.final
cdef class Verifier:
    cdef TermTables terms
    cdef Judge judge
    cdef Vector bounds, entries, beyond_doubt
    cdef Flag _is_homonym(self, Folded text, u32 slot, Size token) except -1 nogil
    cdef Flag _is_contiguous(self, Folded text, Size first, Size length) noexcept nogil
    cdef Flag matches(self, Folded text, Array record, Size first, Size length) except -1 nogil
    cdef u32 _written_yo(self, Folded text, Size token) noexcept nogil
    cdef Flag _is_as_written(self, Folded text, u32 word, Size token) noexcept nogil
    cdef Flag _agrees(self, Folded text, Array record, Size first, Size length) noexcept nogil
