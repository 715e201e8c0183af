cimport cython
from morph.dictionary.analysis cimport *
from morph.dictionary.analyzer cimport Analyzer
from morph.dictionary.core cimport Core
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport Tables
from morph.dictionary.tagset cimport Tagset
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.letters cimport *
from morph.dictionary.guess cimport by_ending

@cython.final
cdef class Parse:
    cdef Core core
    cdef object text
    cdef Reading reading
    cdef u32 form, second
    cdef Size digest
    cdef dict replaced
    cdef readonly double score
    cdef str _spelling(self, u32 form, u32 second)
    cdef Parse at(self, u32 form)
    cdef Parse _nearest(self, object required)
    cdef u32 traits(self) noexcept
    cdef u32 cells(self) noexcept
    cdef Flag spelt_alike(self, Parse other) noexcept
    cdef Flag is_headword(self) noexcept
    cdef tuple _key(self)
    cpdef Parse inflect(self, object required_grammemes)
    cdef Parse _after_number(self, object number, Parse noun, Flag is_special)
    cdef Parse after_number(self, object number, Parse noun)

cdef Parse new_parse(Core core, object text, Reading reading, double score)
cpdef list parses_of(Core core, object word, Flag as_name)
cdef void _merge_repeats(Readings found, Size best) noexcept
