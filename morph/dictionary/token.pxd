cimport cython
from morph.dictionary.core cimport Core
from morph.dictionary.parse cimport Parse, new_parse, parses_of
from morph.dictionary.readings cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.folded cimport Folded
from morph.text.letters cimport *

cdef u32 FROZEN, FREE, HEAD, MODIFIER, NAME, PREDICATE, ROLE, NEW_GROUP, LOOSE

@cython.final
cdef class Token:
    cdef Core core
    cdef readonly str text
    cdef list parses, name_guesses
    cdef Flag is_word, is_russian, is_known, ends_clause, lacks_yo, capitalised, is_initial, is_joint, is_transparent
    cdef u32 top, kinds, noun_cells, modifier_cells, name_kinds
    cdef int _read(self) except -1
    cdef list _with_both_halves(self, list[Parse] parses)
    cdef Flag can_be(self, u32 pos) noexcept
    cdef list select(self, u32 role, u32 cells, u32 pos)
    cdef list _as_name(self, u32 cells)
    cdef list guesses_as_name(self)
    cdef list _narrow(self, list[Parse] parses)
