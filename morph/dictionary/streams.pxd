from morph.dictionary.analyzer cimport *
from morph.dictionary.dictionary cimport Dictionary
from morph.dictionary.results cimport Words, words_of
from morph.machine cimport *
