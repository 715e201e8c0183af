cimport cython
from morph.dictionary.core cimport Core
from morph.dictionary.parse cimport Parse
from morph.dictionary.phrase cimport Phrase
from morph.dictionary.token cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
from morph.matcher.family cimport allowed_cells, term_readings
from morph.matcher.tables cimport *
from morph.matcher.vocabulary cimport Vocabulary
from morph.text.folded cimport Folded
from morph.text.letters cimport *
from morph.text.words cimport *
from morph.trie.builder cimport build_trie
from morph.trie.keys cimport Keys
from morph.trie.nodes cimport Trie
from morph.vector cimport Interner, Vector

cdef Size SHORTEST_KEY, LONGEST_CUT

@cython.final
cdef class Builder:
    cdef Core core
    cdef Vocabulary vocabulary
    cdef Phrase phrase
    cdef Folded text, other
    cdef Vector bounds, words, places, drafts, draft_starts, slots, records, inside_records
    cdef Interner distinct_words, distinct_slots
    cdef Keys letter_keys, fragment_keys
    cdef list tokens, terms
    cdef Size longest
    cdef Vector notes
    cdef Flag evasion, has_edge_marks, has_spaces, has_capitalised, has_latin
    cdef int add(self, object text, Size number, u32 flags, Flag exact, Flag inside, u32 pos) except -1
    cdef int _add_inside(self, u32 head) except -1
    cdef Size _word(self, Size start, Size end) except -1
    cdef Token _token(self, object text, Size index)
    cdef int _add_words(self, object text, u32 head, Flag exact, u32 pos) except -1
    cdef int _inflect(self, object text, Size record, Size count, u32 pos) except -1
    cdef Array _slots(self, Token token, Array word, u32 role, u32 cells, u32 pos) except NULL
    cdef object _phrase_automaton(self)
    cdef object _letter_automaton(self)
    cdef Size _write_records(self, Keys keys, Size group, Vector drafts, Array starts) except -1
    cdef Keys _class_keys(self)
