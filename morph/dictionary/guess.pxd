from morph.dictionary.plausibility cimport rerank
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.letters cimport *
from morph.trie.nodes cimport Trie

cdef u32 PREFIX, FIXED_PART, PARTICLE, LINK

cdef void guess(Readings found, Array units, Size size) noexcept nogil
cdef Flag _by_shape(Readings found, Array units, Size size) noexcept nogil
cdef Flag _is_roman(Array units, Size size) noexcept nogil
cdef Flag _number_with_ending(Readings found, Array units, Size size) noexcept nogil
cdef Size _run_start(Array units, Size end) noexcept nogil
cdef void _compound(Readings found, Array units, Size size, Size end) noexcept nogil
cdef void _pair_up(Readings found, Array units, Size hyphen, Size size) noexcept nogil
cdef void _part(Readings found, Array units, Size start, Size end, u32 cost) noexcept nogil
cdef u32 _by_tail(Readings found, Array units, Size start, Size end, u32 cost) noexcept nogil
cdef Size _load_tail(Readings found, Array units, Size start, Size end, u32 cost) noexcept nogil
cdef void by_ending(Readings found, Trie endings, Array units, Size start, Size end, u32 cost) noexcept nogil
cdef Flag all_capitals(Array units, Size start, Size end) noexcept nogil
cdef void propose(Readings found, Array units, Size size) noexcept nogil
cdef Flag _with_point(Readings found, Array units, Size size) noexcept nogil
cdef Size _load_known(Readings found, Array units, Size start, Size end, u32 cost) noexcept nogil
cdef Flag _by_old_ending(Readings found, Array units, Size start, Size end, u32 cost) noexcept nogil
cdef void _add_cases(Readings found, u32 first, Size start, Size end, u32 cost) noexcept nogil
cdef void _new_word(Readings found, Array units, Size start, Size end, u32 cost) noexcept nogil
