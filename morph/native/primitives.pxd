# The compiled meaning of each name in primitives.py.

from cpython.object cimport PyObject
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy

ctypedef unsigned int u32
ctypedef unsigned long long u64
ctypedef Py_ssize_t Size
ctypedef bint Flag
ctypedef u32* Array
ctypedef u64* Longs
ctypedef double* Reals
ctypedef const void* Raw

cdef extern from *:
    """
    static inline int morph_count_bits(unsigned int bits) {
        bits -= bits >> 1 & 0x55555555;
        bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
        return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
    }
    /* An x86 CPU may lack POPCNT, as QEMU's default one does. */
    #ifdef _MSC_VER
    #include <intrin.h>
    #ifdef _M_ARM64
    #define morph_popcount _CountOneBits
    #else
    extern int __isa_available;
    #define morph_popcount(bits) (__isa_available >= 2 ? __popcnt(bits) : morph_count_bits(bits))
    #endif
    #define morph_prefetch(address) ((void)0)
    #else
    #if defined(__x86_64__) && !defined(__POPCNT__)
    static _Bool morph_has_popcnt;
    __attribute__((constructor)) static void morph_check_cpu(void) {
        __builtin_cpu_init();
        morph_has_popcnt = __builtin_cpu_supports("popcnt");
    }
    static inline int morph_popcount(unsigned int bits) {
        if (__builtin_expect(!morph_has_popcnt, 0)) return morph_count_bits(bits);
        __asm__ volatile("popcntl %0, %0" : "+r"(bits) : : "cc");
        return bits;
    }
    #else
    #define morph_popcount __builtin_popcount
    #endif
    #define morph_prefetch __builtin_prefetch
    #endif
    #ifdef _MSC_VER
    #include <malloc.h>
    #define morph_on_stack(count) ((unsigned int*)_alloca(4 * (count)))
    #else
    #define morph_on_stack(count) ((unsigned int*)__builtin_alloca(4 * (count)))
    #endif
    #ifdef __linux__
    #include <sys/mman.h>
    #endif
    #ifdef MADV_HUGEPAGE
    #define morph_advise(start, size) madvise(start, size, MADV_HUGEPAGE)
    #else
    #define morph_advise(start, size) ((void)0)
    #endif
    """
    void morph_advise(void* start, size_t size) noexcept nogil
    int popcount "morph_popcount"(u32 bits) noexcept nogil
    Array on_stack "morph_on_stack"(Size count) noexcept nogil
    void morph_prefetch(const void* address) noexcept nogil

cdef extern from "Python.h" nogil:
    bint is_alphanumeric "Py_UNICODE_ISALNUM"(u32 char) noexcept
    bint is_decimal "Py_UNICODE_ISDECIMAL"(u32 char) noexcept
    bint is_space "Py_UNICODE_ISSPACE"(u32 char) noexcept
    u32 to_lower "Py_UNICODE_TOLOWER"(u32 char) noexcept
    u32 char_at "PyUnicode_READ"(int width, Raw chars, Size index) noexcept
    PyObject* PyTuple_GET_ITEM(PyObject* items, Size index) noexcept
    Raw PyUnicode_DATA(PyObject* text) noexcept
    int PyUnicode_KIND(PyObject* text) noexcept
    Size PyUnicode_GET_LENGTH(PyObject* text) noexcept
    Py_buffer* buffer_of "PyMemoryView_GET_BUFFER"(PyObject* view) noexcept

cdef extern from "Python.h":
    Size length_of "PyUnicode_GetLength"(object text) except -1
    int width_of "PyUnicode_KIND"(object text) noexcept
    Raw chars_of "PyUnicode_DATA"(object text) noexcept
    str substring "PyUnicode_Substring"(object text, Size start, Size end)
    int check_signals "PyErr_CheckSignals"() except -1
    object index_of "PyNumber_Index"(object number)
    int PyUnicode_Compare(object one, object other) noexcept
    bint PyUnicode_IS_COMPACT(object text) noexcept
    str PyUnicode_FromKindAndData(int width, const void* chars, Size size)

cdef extern from "math.h" nogil:
    double log(double x) noexcept
    double sqrt(double x) noexcept

cdef inline u32 low32(u64 number) noexcept nogil:
    return <u32>number

cdef inline u64 low64(u64 number) noexcept nogil:
    return number

cdef inline bint same_text(object one, object other) noexcept:
    return PyUnicode_Compare(one, other) == 0

cdef inline Size wide_length(object text) noexcept:
    if isinstance(text, str) and PyUnicode_IS_COMPACT(text) and width_of(text) == 2:
        return PyUnicode_GET_LENGTH(<PyObject*>text)
    return 0

cdef inline u64 four_chars(Raw chars, Size index) noexcept:
    # In range: a compact str's header, which is over 32 bytes, lies right before its characters.
    cdef u64 chunk
    memcpy(&chunk, <const char*>chars + 2 * index, 8)
    return chunk

cdef inline Longs as_longs(Array data) noexcept nogil:
    return <Longs>data

cdef inline Size whole(double number) noexcept nogil:
    return <Size>number

cdef inline u64 bit64(Size position) noexcept nogil:
    return (<u64>1) << position

cdef inline u32 mix(u32 seed, u32 item) noexcept nogil:
    cdef u32 product = (seed ^ item) * <u32>0x9E3779B1U
    return product ^ (product >> 15)

cdef inline u32 place_among(u32 digest, u32 count) noexcept nogil:
    return <u32>(<u64>digest * count >> 32)

cdef inline void prefetch(Array data, Size index) noexcept nogil:
    morph_prefetch(data + index)

cdef inline Array allocate(Size count) except NULL nogil:
    cdef Array data = <Array>calloc(count + 1, sizeof(u32))
    if data == NULL:
        raise MemoryError
    return data

cdef inline Array reallocate(Array data, Size count) except NULL nogil:
    cdef Array moved = <Array>realloc(data, (count + 1) * sizeof(u32))
    if moved == NULL:
        raise MemoryError
    if count >= 1 << 19:  # large pages spare most page faults and misses in the address cache
        morph_advise(<void*>(<size_t>moved >> 12 << 12), 4 * count + 4 + (<size_t>moved & 4095))
    return moved

cdef inline void release(Array data) noexcept nogil:
    free(data)

cdef inline Array after(Array data, Size count) noexcept nogil:
    return data + count

cdef inline Array aligned(Array data) noexcept nogil:
    return <Array>((<size_t>data + 63) >> 6 << 6)

cdef inline u32 byte_of(Array data, Size index) noexcept nogil:
    return (<const unsigned char*>data)[index]

cdef inline Reals as_reals(Array data) noexcept nogil:
    return <Reals>data

cdef inline Array array_of(object view) noexcept:
    return <Array>buffer_of(<PyObject*>view).buf

cdef inline Raw items_of(tuple items) noexcept:
    return <Raw>items

cdef inline Raw item_chars(Raw items, Size index) noexcept nogil:
    return PyUnicode_DATA(PyTuple_GET_ITEM(<PyObject*>items, index))

cdef inline Size item_width(Raw items, Size index) noexcept nogil:
    return PyUnicode_KIND(PyTuple_GET_ITEM(<PyObject*>items, index))

cdef inline Size item_length(Raw items, Size index) noexcept nogil:
    return PyUnicode_GET_LENGTH(PyTuple_GET_ITEM(<PyObject*>items, index))

cdef inline Raw item_bytes(Raw items, Size index) noexcept nogil:
    return buffer_of(PyTuple_GET_ITEM(<PyObject*>items, index)).buf

cdef inline Size item_size(Raw items, Size index) noexcept nogil:
    return buffer_of(PyTuple_GET_ITEM(<PyObject*>items, index)).len

cdef inline u32 byte_at(Raw data, Size index) noexcept nogil:
    return (<const unsigned char*>data)[index]

cdef inline int signed_byte_at(Array data, Size index) noexcept nogil:
    return (<const signed char*>data)[index]

cdef inline void set_byte(Array data, Size index, u32 byte) noexcept nogil:
    (<unsigned char*>data)[index] = <unsigned char>byte

cdef inline str string_of(Array chars, Size start, Size end):
    return PyUnicode_FromKindAndData(4, chars + start, end - start)

cdef inline object exported(Array data):
    return (<size_t>data, True)

cdef inline bytes bytes_of(Array data, Size count):
    return (<char*>data)[:count]
