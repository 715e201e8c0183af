from morph.dictionary.analyzer cimport *
from morph.dictionary.core cimport Core
from morph.dictionary.memo cimport *
from morph.dictionary.tables cimport Tables
from morph.machine cimport *
from morph.text.folded cimport *
from morph.trie.automaton cimport Automaton
from morph.trie.nodes cimport Trie

cdef dict _loaded

cdef class Dictionary(Core):
    cdef readonly tuple _recipe
    cdef Automaton lazy_automaton
    cdef Memo memo
    cdef Trie lazy_frequent
    cdef object __weakref__, lazy_reference
    cdef Analyzer scanner(self, Flag inside, Size min_length, Flag context)
    cdef Automaton automaton(self)
    cdef Trie frequent(self)

cdef object _module(str name)
cdef Size _count(object number, str name) except -1
