cimport cython
from morph.dictionary.analysis cimport *
from morph.dictionary.context cimport Context, REACH
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport Tables
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.folded cimport Folded
from morph.text.letters cimport *
from morph.text.words cimport *
from morph.vector cimport Vector

cdef double NEARLY_ALWAYS, BEYOND_DOUBT, CLEARLY_NOT, LOWERED, UNHEARD_OF
cdef Size NEIGHBOURHOOD

@cython.final
cdef class Judge:
    cdef Tables tables
    cdef Readings found
    cdef Context context
    cdef Vector bounds, values
    cdef Flag cuts_word(self, Folded text, Size hyphen) noexcept nogil
    cdef Flag is_beyond_doubt(self, Folded text, Size start, Size end, Array slot) except -1 nogil
    cdef Flag is_other_word(self, Folded text, Size start, Size end, Array slot, Flag use_context) except -1 nogil
    cdef Flag _is_own(self, Size index, Array slot) noexcept nogil
    cdef double _own_share(self, Array slot) noexcept nogil
    cdef Size _neighbours(self, Folded text, Size start, Size end) except -2 nogil
