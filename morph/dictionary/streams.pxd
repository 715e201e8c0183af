from morph.dictionary.analyzer cimport *
from morph.dictionary.dictionary cimport Dictionary
from morph.dictionary.results cimport Word, Words
from morph.machine cimport *
