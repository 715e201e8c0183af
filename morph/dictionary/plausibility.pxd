from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.letters cimport *

cdef Size GUESS_FEATURES
cdef u32 _HEADROOM

cdef u32 guess_weights(Tables tables) noexcept nogil
cdef void add_gain(Readings found, Size index, Array places, Size count) noexcept nogil
cdef void rerank(Readings found, Array units, Size size) noexcept nogil
cdef Flag _is_next_case(Readings found, Size index) noexcept nogil
cdef Reading _as_guess(Reading reading) noexcept nogil
cdef u32 _foreign_marks(Array units, Size size) noexcept nogil
cdef void gather_word_clues(Readings found, Array units, Size size) noexcept nogil
cdef Array guess_features(Readings found, Array units, Size index) noexcept nogil
cdef u32 _edit(Tables tables, u32 form) noexcept nogil
