cimport cython
from morph.machine cimport *
from morph.text.letters cimport *
from morph.vector cimport Vector

cdef Size ROOT, DEPTH, NODES, DENSE, CODES, HEADER, PADDING, BLOCK
cdef u32 TABLED, RARE, ABSENT

cdef u32 _child(Array words, Size position, u64 mask, u32 code) noexcept nogil
cdef u32 _step(Array words, u32 limit, u32 link, u32 code) noexcept nogil
cdef Size home_slot(u32 letter, Size slots) noexcept nogil

@cython.final
cdef class Trie:
    cdef object owner
    cdef readonly str origin
    cdef Array words, codes, shortcuts
    cdef Vector alphabet, shortcut_store
    cdef Size size
    cdef readonly Size depth
    cdef u32 root, limit
    cdef int _attach(self, Array words, Size size) except -1
    cdef inline u32 step(self, u32 link, u32 letter) noexcept nogil
    cdef inline Size rare_table(self, u32 link) noexcept nogil
    cdef u32 _step_rare(self, u32 link, u32 letter) noexcept nogil
    cdef inline u32 value(self, u32 link) noexcept nogil
    cdef inline u32 walk(self, u32 link, Array units, Size start, Size end) noexcept nogil
    cdef inline u32 _first_two(self, u32 first, u32 second) noexcept nogil
    cdef u32 find(self, Array units, Size start, Size end) noexcept nogil
    cdef Size find_plain(self, object text) noexcept
    cdef int find_all(self, Array units, Vector bounds, Vector values) except -1 nogil
    cdef int children(self, u32 link, Vector pairs) except -1 nogil
