from morph.dictionary.analyzer cimport Analyzer
from morph.dictionary.tables cimport Tables
from morph.machine cimport *
from morph.text.reader cimport Pool, Reader

cdef class Core(Pool):
    cdef Tables tables
    cdef Size lazy_length
    cdef object lazy_tagset, lazy_counted
    cdef Reader make_reader(self)
    cdef Analyzer analyzer(self)
    cdef object tagset(self)
    cdef dict counted_forms(self)
