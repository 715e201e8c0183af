from morph.dictionary.analyzer cimport Analyzer
from morph.dictionary.context cimport FEATURES
from morph.dictionary.core cimport Core
from morph.dictionary.guess cimport propose
from morph.dictionary.parse cimport Parse, new_parse
from morph.dictionary.plausibility cimport GUESS_FEATURES, gather_word_clues, guess_features, rerank
from morph.dictionary.readings cimport *
from morph.machine cimport *
from morph.vector cimport Vector

cdef list _parses(Core core, object word, Readings found)
