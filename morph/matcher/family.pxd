from morph.dictionary.parse cimport Parse
from morph.dictionary.tables cimport Tables
from morph.dictionary.token cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *

cdef list term_readings(Token token, u32 role, u32 cells, u32 pos)
cdef u32 allowed_cells(list readings, u32 role, u32 cells, Flag understood) except? 0
cdef u32 anchor_of(Tables tables, u32 form) noexcept
cdef Flag in_family(Tables tables, u32 anchor, u32 form, Size stem) noexcept
cdef Flag _is_participle(u32 traits) noexcept
cdef Flag _is_suppletive(Tables tables, u32 form, Size stem) noexcept
cdef Size stem_length(Tables tables, Parse parse) noexcept
cdef Flag _is_dictionary_form(Parse parse) noexcept
