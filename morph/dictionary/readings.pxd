cimport cython
from morph.dictionary.tables cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.letters cimport *
from morph.vector cimport Vector

cdef u32 LAST, HAS_VARIANTS, OWN, SURE, SURE_CAPITALISED, NAT
cdef u32 FROM_DICTIONARY, FROM_USER, FROM_GUESS, FROM_SHAPE
cdef Size MOST, _cost
cdef Reals ODDS

cdef struct Reading:
    u32 form
    u32 source
    u32 start
    u32 end
    u64 variants
    u32 second
    u64 second_variants

cdef Reading plain(u32 form, u32 source, Size start, Size end) noexcept nogil
cdef u64 variants_of(Array units, Size start, Size end) noexcept nogil
cdef u32 digest_of(Array chars, Size start, Size end) noexcept nogil
cdef int write_reading(Vector classes, u32 form, u32 cost, u32 flags, u64 variants) except -1
cdef int spell(Tables tables, Array units, Size size, Reading reading, u32 form, u32 second, Vector out) except -1 nogil
cdef int spell_lemma(Tables tables, Array units, Size size, Reading reading, Vector out) except -1 nogil
cdef int _copy(Array units, Size start, Size end, Vector out) except -1 nogil
cdef int _respell(Tables tables, Array units, Size size, u64 variants, u32 form, u32 target, Vector out) except -1 nogil

@cython.final
cdef class Readings:
    cdef Tables tables
    cdef Reading items[256]
    cdef Vector numbers, scratch
    cdef Array costs, lemmas, groups
    cdef Reals shares, totals
    cdef Size count, lemma_count
    cdef void add(self, Reading reading, u32 cost) noexcept nogil
    cdef void add_paradigm(self, u32 form, u32 source, Size size, u32 cost) noexcept nogil
    cdef void remove(self, Size index) noexcept nogil
    cdef Size load(self, u32 value, Array units, Size start, Size end, u32 source, u32 cost) noexcept nogil
    cdef Size share_out(self) noexcept nogil
    cdef Flag is_sure(self, u32 value, u32 sure) noexcept nogil
    cdef Flag load_sure(self, u32 value, Size size, u32 sure) noexcept nogil
    cdef Reading _decode(self, Size position, Size start, Size end, u32 source) noexcept nogil
    cdef u32 traits(self, Size index) noexcept nogil
    cdef Size cheapest(self) noexcept nogil
    cdef Flag plainly_alike(self, Size index, Size other) noexcept nogil
    cdef int group(self, Array units, Size size) except -1 nogil
    cdef Size choose(self) noexcept nogil
