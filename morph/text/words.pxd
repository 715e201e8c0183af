from morph.machine cimport *
from morph.text.folded cimport Folded
from morph.text.letters cimport *
from morph.vector cimport Vector

cdef Size split_words(Array units, Size start, Size end, Vector bounds) except -1 nogil
cdef Size split_tokens(Folded text, Vector bounds) except -1 nogil
cdef Size join_words(Array units, Vector bounds) noexcept nogil
cdef Flag joins(Array units, Size index) noexcept nogil
