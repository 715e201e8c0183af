from morph.dictionary.dictionary cimport Dictionary
from morph.machine cimport *
from morph.matcher.results cimport *
from morph.matcher.scanner cimport *
from morph.matcher.tables cimport TermTables
from morph.text.folded cimport checked_length
from morph.text.reader cimport Pool, Reader
from morph.text.rows cimport Rows
from morph.vector cimport Vector

cdef class Matcher(Pool):
    cdef TermTables tables
    cdef Dictionary dictionary
    cdef object catalog
    cdef object __weakref__
    cdef int _open(self, object container, object catalog, Dictionary dictionary) except -1
    cdef Reader make_reader(self)
    cdef Scanner scanner(self, u32 mode, Flag counting)
    cdef Matches _results(self, object text, Scanner scanner)

cdef str _masked(object text, Size start, Size end, Size covered_to, Scanner scanner, object char)
