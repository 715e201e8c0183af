from morph.dictionary.core cimport Core
from morph.dictionary.parse cimport Parse
from morph.dictionary.phrase cimport Phrase
from morph.dictionary.token cimport *
from morph.machine cimport *
from morph.matcher.family cimport *
from morph.text.folded cimport Folded
