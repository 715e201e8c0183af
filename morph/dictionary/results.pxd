cimport cython
from morph.dictionary.analyzer cimport *
from morph.dictionary.core cimport Core
from morph.dictionary.readings cimport *
from morph.machine cimport *
from morph.text.spans cimport Span, Spans
from morph.vector cimport Vector

@cython.final
cdef class Word(Span):
    cdef Core core
    cdef u32 choice
    cdef object given_lemma

cdef class Words(Spans):
    cdef Core core
    cdef Span item(self, Size index)
    cdef u32 choice(self, Size index) noexcept

cdef str _lemma(Analyzer analyzer, object word, u32 choice)
cpdef Words words_of(Core core, object text, Analyzer analyzer)
