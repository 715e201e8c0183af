cimport cython
from morph.dictionary.analysis cimport *
from morph.dictionary.context cimport Context, REACH
from morph.dictionary.memo cimport Memo
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport Tables
from morph.machine cimport *
from morph.text.letters cimport *
from morph.text.reader cimport Reader
from morph.text.words cimport *
from morph.trie.automaton cimport Automaton
from morph.vector cimport Vector

cdef u32 LEMMATIZE, SCAN, SCAN_INSIDE, NO_CHOICE, STRINGS

cdef class Analyzer(Reader):
    cdef Tables tables
    cdef Readings found
    cdef Context context
    cdef Automaton automaton
    cdef Vector bounds, values, chars, lemma_ends, joined
    cdef Memo memo
    cdef u32 joined_flags
    cdef list strings
    cdef u32 job
    cdef Flag use_context
    cdef Size min_length
    cdef int reset(self) except -1 nogil
    cdef int process(self) except -1 nogil
    cdef u32 look_up(self, object word) except? 0
    cdef Flag is_known(self, u32 value, Size start, Size end) noexcept nogil
    cdef Flag has(self, object word) except -1
    cdef str lemma(self, object word)
    cdef str _lemma_alone(self, Array units, Size size, u32 value)
    cdef str recall_lemma(self, object word)
    cdef int replace_with_lemmas(self, list words) except -1
    cdef int _replace_block(self, list words) except -1
    cdef void _start_words(self) noexcept
    cdef Flag _add_word(self, object token) except -1
    cdef Size _end_words(self) except -1
    cdef str lemma_as(self, Reading reading)
    cdef list lemma_list(self, Size first, Size last)
    cdef str spelling(self, Reading reading, u32 form, u32 second)
    cdef Size find_words(self) except -1 nogil
    cdef list read_tokens(self, list tokens)
    cdef int _lemmatize(self) except -1 nogil
    cdef int _scan(self) except -1 nogil
    cdef int _scan_parts(self, Size start, Size end) except -1 nogil
    cdef int _scan_inside(self) except -1 nogil
    cdef Size _next_variant(self, Size start) noexcept nogil
    cdef u32 choice(self, Size word) except? 0 nogil
    cdef Size restore(self, object word, u32 choice) except -1
