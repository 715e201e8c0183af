from morph.dictionary.core cimport Core
from morph.dictionary.forms cimport FormIndex
from morph.dictionary.parse cimport Parse, parses_of
from morph.dictionary.readings cimport *
from morph.dictionary.tables cimport *
from morph.dictionary.traits cimport *
from morph.machine cimport *
