cimport cython
from morph.dictionary.analysis cimport LOWER_CASE_NAME
from morph.dictionary.forms cimport FormIndex
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport Tables
from morph.dictionary.traits cimport *
from morph.machine cimport *

cdef double PRIOR_WEIGHT, LEAST_OBSERVED

cdef class RankedIndex(FormIndex):
    cdef list shares, counts, normal_forms
    cdef dict observed
    cdef int weigh(self, Array key, Size size, Array numbers) except -1
    cdef u32 _lexeme(self, u32 key_number) noexcept
    cdef double _set_priors(self, Array numbers) except -1
