cimport cython
from morph.dictionary.analysis cimport LOWER_CASE_NAME
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport Tables
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.folded cimport Folded
from morph.text.letters cimport *
from morph.trie.builder cimport build_trie
from morph.trie.keys cimport Keys
from morph.trie.nodes cimport Trie
from morph.vector cimport Interner, Vector

cdef class FormIndex:
    cdef Tables tables
    cdef Keys keys
    cdef Vector rows, chars
    cdef Folded stem
    cdef Readings found
    cdef Size lexemes
    cdef readonly Size spellings
    cdef int weigh(self, Array key, Size size, Array numbers) except -1

cdef Size spell_form(Tables tables, Folded stem, u32 form, Vector units) except -1
cdef Size write_class(Readings found, Array units, Size size, Interner classes) except -1
cdef void sort_by_cost(Readings found) noexcept
cdef Size count_spellings(Readings found) noexcept
