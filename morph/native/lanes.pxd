# The compiled meaning of each name in lanes.py: portable C, and AVX-512.

cimport morph.native.cpu
from morph.native.primitives cimport Array, Raw, Size, u32, u64

cdef extern from *:
    """
    #ifdef _MSC_VER
    static inline int morph_lowest_bit(uint64_t bits) {
        unsigned long position;
        _BitScanForward64(&position, bits);
        return position;
    }
    #else
    #define morph_lowest_bit __builtin_ctzll
    #endif

    MORPH_BODY Py_ssize_t morph_translate_each(const uint32_t* table, const void* chars, int width,
        Py_ssize_t start, Py_ssize_t end, uint32_t* units, uint32_t* seen) {
        uint32_t flags = 0;
        Py_ssize_t count = 0;
        for (; start + count + 2 <= end; count += 2) {
            uint32_t first = table[PyUnicode_READ(width, chars, start + count)];
            uint32_t second = table[PyUnicode_READ(width, chars, start + count + 1)];
            if ((first < second ? first : second) <= 1) break;
            flags |= (units[count] = first) | (units[count + 1] = second);
        }
        if (start + count < end && (units[count] = table[PyUnicode_READ(width, chars, start + count)]) > 1)
            flags |= units[count++];
        *seen |= flags;
        return count;
    }
    /* A literal width lets the compiler specialise the loop for Cyrillic text. */
    #define MORPH_TRANSLATE(name, body) Py_ssize_t name(const uint32_t* table, const void* chars, \\
        int width, Py_ssize_t start, Py_ssize_t end, uint32_t* units, uint32_t* seen) { \\
        return width == 2 ? body(table, chars, 2, start, end, units, seen) \\
            : body(table, chars, width, start, end, units, seen); \\
    }
    static inline MORPH_TRANSLATE(morph_translate, morph_translate_each)

    static uint64_t morph_unlike(const uint32_t* items, Py_ssize_t count, uint32_t mask, uint32_t value) {
        uint8_t bytes[64] = {0};
        uint64_t bits = 0, eight;
        if (count >= 64) for (int i = 0; i < 64; i++) bytes[i] = (items[i] & mask) != value;
        else for (int i = 0; i < count; i++) bytes[i] = (items[i] & mask) != value;
        for (int i = 0; i < 64; i += 8) {
            memcpy(&eight, bytes + i, 8);
            bits |= eight * 0x0102040810204080 >> 56 << i;  /* gathers each byte's low bit */
        }
        return bits;
    }

    static inline Py_ssize_t morph_places(uint64_t bits, uint32_t first, int shift, uint32_t* places) {
        Py_ssize_t count = 0;
        for (; bits; bits &= bits - 1) places[count++] = first + (morph_lowest_bit(bits) >> shift);
        return count;
    }

    #ifdef MORPH_AVX512
    #define MORPH_FIRST_BITS(count) ((count) < 64 ? ((uint64_t)1 << (count)) - 1 : ~(uint64_t)0)
    #define MORPH_IN_ROW(base) \\
        _mm512_cmplt_epu32_mask(_mm512_sub_epi32(codes, _mm512_set1_epi32(base)), _mm512_set1_epi32(32))
    #define MORPH_FROM_ROW(base) _mm512_permutex2var_epi32(_mm512_loadu_si512(table + base), \\
        _mm512_sub_epi32(codes, _mm512_set1_epi32(base)), _mm512_loadu_si512(table + base + 16))
    /* Three rows of the table are read from registers: the space with digits and marks, and Russian
       capitals and small letters. Other characters go one by one, since a gather is slow. */
    MORPH_AVX512 MORPH_BODY Py_ssize_t morph_translate_rows(const uint32_t* __restrict table,
        const void* chars, int width, Py_ssize_t start, Py_ssize_t end, uint32_t* __restrict units,
        uint32_t* seen) {
        __m512i flags = _mm512_setzero_si512();
        Py_ssize_t count = 0, stop = end - start;
        for (; count < stop; count += 16) {
            const char* from = (const char*)chars + width * (start + count);
            __mmask16 present = (__mmask16)MORPH_FIRST_BITS(stop - count);
            __m512i codes = width == 2 ? _mm512_cvtepu16_epi32(_mm256_maskz_loadu_epi16(present, from))
                : width == 4 ? _mm512_maskz_loadu_epi32(present, from)
                : _mm512_cvtepu8_epi32(_mm_maskz_loadu_epi8(present, from));
            __m512i found = _mm512_maskz_mov_epi32(MORPH_IN_ROW(0x430), MORPH_FROM_ROW(0x430));
            found = _mm512_mask_mov_epi32(found, MORPH_IN_ROW(0x410), MORPH_FROM_ROW(0x410));
            found = _mm512_mask_mov_epi32(found, MORPH_IN_ROW(0x20), MORPH_FROM_ROW(0x20));
            _mm512_storeu_si512(units + count, found);
            for (uint32_t rest = _mm512_mask_testn_epi32_mask(present, found, found); rest; rest &= rest - 1) {
                int lane = morph_lowest_bit(rest);
                uint32_t unit = table[PyUnicode_READ(width, from, lane)];
                if (unit <= 1) {
                    found = _mm512_maskz_mov_epi32((1 << lane) - 1, found);
                    stop = count + lane;
                    break;
                }
                *seen |= units[count + lane] = unit;
            }
            flags = _mm512_or_si512(flags, found);
        }
        *seen |= _mm512_reduce_or_epi32(flags);
        return stop;
    }
    MORPH_AVX512 static MORPH_TRANSLATE(morph_translate_avx512, morph_translate_rows)
    #define MORPH_SIXTEEN_UNLIKE(i) (uint64_t)_mm512_cmpneq_epi32_mask(_mm512_set1_epi32(value), \\
        _mm512_and_si512(_mm512_maskz_loadu_epi32(present >> i, items + i), _mm512_set1_epi32(mask))) << i
    MORPH_AVX512 static uint64_t morph_unlike_avx512(
        const uint32_t* items, Py_ssize_t count, uint32_t mask, uint32_t value) {
        uint64_t present = MORPH_FIRST_BITS(count);
        return present & (MORPH_SIXTEEN_UNLIKE(0) | MORPH_SIXTEEN_UNLIKE(16)
            | MORPH_SIXTEEN_UNLIKE(32) | MORPH_SIXTEEN_UNLIKE(48));
    }
    MORPH_AVX512 static Py_ssize_t morph_places_avx512(
        uint64_t bits, uint32_t first, int shift, uint32_t* places) {
        __m512i offsets = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
        Py_ssize_t count = 0;
        offsets = _mm512_srl_epi32(offsets, _mm_cvtsi32_si128(shift));
        for (int i = 0; i < 64; i += 16) {
            __m512i all = _mm512_add_epi32(offsets, _mm512_set1_epi32(first + (i >> shift)));
            _mm512_storeu_si512(places + count, _mm512_mask_compress_epi32(all, bits >> i, all));
            count += _mm_popcnt_u32(bits >> i & 0xFFFF);
        }
        return count;
    }
    static int morph_lanes_known;  /* 1 more than the answer. Racing threads write equal values */
    static int morph_find_lanes(void) {
        const char* name = getenv("MORPH_KERNEL");
        int is_wanted = !name || !*name || !strcmp(name, "avx512");
        return (morph_lanes_known = 1 + (is_wanted && morph_best_kernel() == 2)) - 1;
    }
    #define MORPH_LANES(name, ...) (morph_lanes_known == 2 || (!morph_lanes_known && morph_find_lanes()) \\
        ? name##_avx512(__VA_ARGS__) : name(__VA_ARGS__))
    #else
    #define MORPH_LANES(name, ...) name(__VA_ARGS__)
    #endif
    /* One word is read soon after, which would have to wait for a wide store. */
    #define morph_translate_chars(table, chars, width, start, end, ...) ((end) - (start) <= 16 \\
        ? morph_translate(table, chars, width, start, end, __VA_ARGS__) \\
        : MORPH_LANES(morph_translate, table, chars, width, start, end, __VA_ARGS__))
    #define morph_bits_unlike(items, start, end, mask, value) \\
        MORPH_LANES(morph_unlike, (items) + (start), (end) - (start), mask, value)
    #define morph_put_places(...) MORPH_LANES(morph_places, __VA_ARGS__)
    """
    Size translate "morph_translate_chars"(
        Array table, Raw chars, int width, Size start, Size end, Array units, Array seen
    ) noexcept nogil
    u64 bits_unlike "morph_bits_unlike"(
        Array items, Size start, Size end, u32 mask, u32 value
    ) noexcept nogil
    Size put_places "morph_put_places"(u64 bits, u32 first, int shift, Array places) noexcept nogil
    Size lowest_bit "morph_lowest_bit"(u64 bits) noexcept nogil
