cimport cython
from morph.dictionary.core cimport Core
from morph.dictionary.analyzer cimport Analyzer
from morph.dictionary.parse cimport Parse, new_parse
from morph.dictionary.readings cimport *
from morph.text.letters cimport *
from morph.dictionary.phrase cimport Phrase
from morph.dictionary.token cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.text.folded cimport *

@cython.final
cdef class _Draft:
    cdef str text
    cdef list spans, tokens, words
    cdef Phrase phrase
    cdef Size skipped
    cdef list groups(self)
    cdef list readings(self, Size index)
    cdef int put(self, Size index, Parse old, Parse new) except -1

cdef Parse _plain_headword(Core core, object text)
cdef str _like(Parse new, Parse old, object written)
