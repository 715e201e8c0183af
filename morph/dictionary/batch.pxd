from morph.dictionary.analyzer cimport *
from morph.dictionary.core cimport Core
from morph.machine cimport *
from morph.text.rows cimport Rows
from morph.vector cimport Vector

cdef Analyzer _read_block(Core core, object block, Flag context, Vector row_ends, Flag encode)
cdef int _encode(Analyzer analyzer) except -1 nogil
