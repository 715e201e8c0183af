cimport cython
from morph.dictionary.analyzer cimport Analyzer
from morph.dictionary.core cimport Core
from morph.dictionary.readings cimport *
from morph.machine cimport *
from morph.text.folded cimport Folded
from morph.text.letters cimport *
from morph.trie.nodes cimport Trie
from morph.trie.search cimport Cursor, near

@cython.final
cdef class Forms:
    cdef Analyzer analyzer
    cdef Cursor cursor
    cdef list waiting

cdef list _spellings(Analyzer analyzer, Array key, Size size, u32 value)
cdef list _spellings_of(Analyzer analyzer, str key)
