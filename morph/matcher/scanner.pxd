cimport cython
from morph.dictionary.context cimport REACH
from morph.dictionary.tables cimport Tables
from morph.machine cimport *
from morph.matcher.evasion cimport Unmasker
from morph.matcher.tables cimport *
from morph.matcher.verifier cimport Verifier
from morph.text.folded cimport Folded
from morph.text.letters cimport *
from morph.text.reader cimport Reader
from morph.text.words cimport *
from morph.trie.automaton cimport *
from morph.vector cimport Vector

cdef u32 LONGEST, FIRST, OVERLAPPING, COVERING, SHIELD

cdef class Scanner(Reader):
    cdef TermTables terms
    cdef Verifier verifier
    cdef Unmasker unmasker
    cdef Folded squeezed
    cdef Vector classes, phrase_outputs, letter_outputs, batch, merged, candidates
    cdef u32 mode
    cdef Flag counting, collecting, marks_can_wait, marks_wait
    cdef Size taken_to, last_end, shielded_to
    cdef u64 count
    cdef int reset(self) except -1 nogil
    cdef int process(self) except -1 nogil
    cdef int _scan_both(self, Folded clean, Size first) except -1 nogil
    cdef int _collect(self, Size start) except -1 nogil
    cdef Size _recall(self, Size index, Size end, Size start) except -1 nogil
    cdef int _merge_batch(self, Size middle) except -1 nogil
    cdef Flag _has_mark_between_words(self, Folded text) noexcept nogil
    cdef int _split(self, Folded text) except -1 nogil
    cdef int _scan(self, Folded text, Size first, Size last) except -1 nogil
    cdef Size _run_phrases(self, Folded text) except -1 nogil
    cdef int _choose(self, Folded text, Folded letters, Size tokens, Size first, Size last) except -1 nogil
    cdef int _gather_phrases(self, Folded text, Size token, Size tokens, Flag wanted) except -1 nogil
    cdef int _gather_letters(self, Folded letters, Size unit, Flag wanted) except -1 nogil
    cdef Flag _is_sought(self, u32 head, u32 unit, Flag wanted) noexcept nogil
    cdef int _note(self, u32 head, Size end) except -1 nogil
    cdef Size _report_batch(self, Size start) except -1 nogil
