cimport cython
from morph.dictionary.parse cimport Parse
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport Tables
from morph.machine cimport *
from morph.matcher.family cimport anchor_of, in_family, stem_length
from morph.matcher.tables cimport ANY_YO, WITH_YO, signature
from morph.text.folded cimport Folded
from morph.text.letters cimport *
from morph.trie.builder cimport build_trie
from morph.trie.keys cimport Keys
from morph.trie.nodes cimport TABLED, Trie
from morph.vector cimport Vector

@cython.final
cdef class Vocabulary:
    cdef Tables tables
    cdef Keys keys
    cdef Vector rows, parents, entry_of, entries, chars
    cdef Folded word
    cdef dict families, spellings, marks
    cdef Flag has_marks, has_latin
    cdef u32 _new_symbols(self, Size count) except? 0
    cdef u32 _root(self, u32 symbol) noexcept
    cdef void join(self, u32 first, u32 second) noexcept
    cdef u32 written(self, Array units, Size start, Size end) except? 0
    cdef int _add(self, Array units, Size start, Size end, u32 symbol, u32 cells, u32 variants) except -1
    cdef tuple family(self, Parse parse, Size parts)
    cdef Vector _distinct_forms(self, u32 anchor, Size stem, u32 second)
    cdef int _add_form(self, u32 symbol, Size parts, u32 cells) except -1
    cdef Vector filter(self)
    cdef Trie finish(self)
    cdef Size _write_entry(self, Array numbers, Size count) except -1
