from morph.dictionary.guess cimport *
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.letters cimport *
from morph.vector cimport Vector

cdef u32 LOWER, CAPITALISED, OPENING, MID_SENTENCE, UPPER, INITIAL, LOWER_CASE_NAME, _LAST_ODDS, STRESS_AT
cdef Array _ODDS

cdef u32 casing_of(Array units, Size size) noexcept nogil
cdef void analyse(Readings found, Array units, Size size, u32 value, u32 casing) noexcept nogil
cdef Size stress_of(Array units, Size size) noexcept nogil
cdef int _heed_stress(Readings found, Array units, Size size) except -1 nogil
cdef Size choose_alone(Readings found, Array units, Size size, u32 value, u32 seen) except -1 nogil
cdef Flag _has_majority(Readings found, Size best) noexcept nogil
cdef Array _odds_by_cost() except NULL
