# The compiled meaning of each name in kernels.py. Only `multiply` is written for each instruction
# set. The rest is plain C, which is compiled once for each.

cimport morph.native.cpu
from morph.native.primitives cimport Array

cdef extern from *:
    """
    #ifdef MORPH_AVX2
    #define MORPH_DISPATCH(kernel, name, ...) \\
        ((kernel) == 2 ? name##_avx512(__VA_ARGS__) \\
            : (kernel) ? name##_avx2(__VA_ARGS__) : name(__VA_ARGS__))
    #define MORPH_FOR_EACH_SET(name, parameters, arguments) \\
        MORPH_AVX2 static void name##_avx2 parameters { name arguments; } \\
        MORPH_AVX512 static void name##_avx512 parameters { name arguments; }
    #else
    #define MORPH_DISPATCH(kernel, name, ...) name(__VA_ARGS__)
    #define MORPH_FOR_EACH_SET(name, parameters, arguments)
    #endif
    #define MORPH_CLIP(value, low, high) ((value) < (low) ? (low) : (value) > (high) ? (high) : (value))
    typedef const void* __restrict morph_in;
    typedef void* __restrict morph_out;

    MORPH_BODY void morph_rows(morph_in table, morph_in rows, int count, int width, morph_out out) {
        int16_t sums[128] = {0};
        for (int n = 0; n < count; n++) {
            const int8_t* row = (const int8_t*)table + ((const uint32_t*)rows)[n] * width;
            for (int i = 0; i < width; i++) sums[i] += row[i];
        }
        for (int i = 0; i < width; i++) {
            int16_t half = (sums[i] + 1) >> 1;
            ((uint8_t*)out)[i] = 64 + MORPH_CLIP(half, -63, 63);
        }
    }
    MORPH_FOR_EACH_SET(morph_rows, (morph_in a, morph_in b, int c, int d, morph_out e), (a, b, c, d, e))

    MORPH_BODY void morph_narrow_to(morph_in sums, int count, int shift, int least, morph_out out) {
        for (int i = 0; i < count; i++) {
            int32_t value = ((const int32_t*)sums)[i] >> shift;
            ((int8_t*)out)[i] = MORPH_CLIP(value, least, 127);
        }
    }
    MORPH_FOR_EACH_SET(morph_narrow_to, (morph_in a, int b, int c, int d, morph_out e), (a, b, c, d, e))

    /* In 16 bits throughout, so that a vector holds twice as many. */
    MORPH_BODY int16_t morph_squash(int16_t value) {
        uint16_t rest = 2 * (32767 - (value < 0 ? -value : value));
        uint16_t square = (uint32_t)rest * rest >> 16;
        uint16_t cube = (uint32_t)square * rest >> 16;
        int16_t size = 32767 - (cube >> 1);
        return value < 0 ? -size : size;
    }
    MORPH_BODY int16_t morph_gate(int16_t value) {
        return (uint16_t)(morph_squash(value) + 32767) >> 1;
    }
    MORPH_BODY void morph_cells(morph_in sums, morph_out memory, morph_out state) {
        int16_t gates[256], *cells = (int16_t*)memory;
        for (int gate = 0; gate < 4; gate++) for (int i = 64 * gate; i < 64 * gate + 64; i++) {
            int32_t value = ((const int32_t*)sums)[i] * (gate == 2 ? 2 : 1);
            gates[i] = MORPH_CLIP(value, -32767, 32767);
        }
        for (int i = 0; i < 64; i++) {
            int16_t news = morph_gate(gates[i]) * morph_squash(gates[128 + i]) >> 16;
            int16_t added = news * 5958 >> 16;
            int16_t kept = ((morph_gate(gates[64 + i]) * cells[i] >> 14) + 1) >> 1;
            int16_t room = MORPH_CLIP(kept, -29780, 29780);
            int16_t cell = room + 2 * added;
            int16_t bounded = MORPH_CLIP(cell, -8191, 8191);
            int16_t shown = morph_gate(gates[192 + i]) * morph_squash(4 * bounded) >> 16;
            int16_t signal = (int16_t)(shown + 128) >> 8;
            cells[i] = cell;
            ((uint8_t*)state)[i] = 64 + MORPH_CLIP(signal, -63, 63);
        }
    }
    MORPH_FOR_EACH_SET(morph_cells, (morph_in a, morph_out b, morph_out c), (a, b, c))

    #define MORPH_PRODUCT(name) static void name(const int32_t* biases, const uint8_t* signals, \\
        int inputs, int outputs, const int8_t* lift, int32_t* __restrict sums)
    /* Compilers vectorise dot products of 16-bit rows well, so that is the portable layout. */
    static void morph_arrange(int kernel, const void* stored, int inputs, int outputs, void* layer) {
        const int8_t* weights = (const int8_t*)stored + 4 * outputs;
        int16_t* rows = (int16_t*)layer + 2 * outputs;
        memcpy(layer, stored, 4 * outputs + inputs * outputs);
        for (int o = 0; o < outputs && !kernel; o++) for (int i = 0; i < inputs; i++) {
            rows[o * inputs + i] = weights[(o & ~127) * inputs + i / 4 * 512 + o % 128 * 4 + i % 4];
        }
    }
    MORPH_PRODUCT(morph_product) {
        const int16_t* row = (const int16_t*)(biases + outputs);
        int16_t wide[128];
        for (int i = 0; i < inputs; i++) wide[i] = signals[i];
        for (int o = 0; o < outputs; o += 4, row += 4 * inputs) {
            int32_t a = 0, b = 0, c = 0, d = 0;
            for (int i = 0; i < (inputs & ~31); i++) {
                a += row[i] * wide[i];
                b += row[inputs + i] * wide[i];
                c += row[2 * inputs + i] * wide[i];
                d += row[3 * inputs + i] * wide[i];
            }
            sums[o] = a, sums[o + 1] = b, sums[o + 2] = c, sums[o + 3] = d;
        }
        for (int o = 0; o < outputs; o++) sums[o] += biases[o] + lift[o] * 512;
    }
    #define MORPH_EIGHT(step) step(0) step(1) step(2) step(3) step(4) step(5) step(6) step(7)
    #ifdef MORPH_AVX2
    #define MORPH_START(n) __m256i sum##n = _mm256_add_epi32( \\
        _mm256_loadu_si256((const __m256i*)(biases + first) + n), _mm256_slli_epi32( \\
        _mm256_cvtepi8_epi32(_mm_loadl_epi64((const __m128i*)(lift + first + 8 * n))), 9));
    #define MORPH_ADD(n) sum##n = _mm256_add_epi32(sum##n, _mm256_madd_epi16( \\
        _mm256_maddubs_epi16(four, _mm256_loadu_si256((const __m256i*)weights + n)), ones));
    #define MORPH_STORE(n) _mm256_storeu_si256((__m256i*)(sums + first) + n, sum##n);
    MORPH_AVX2 MORPH_PRODUCT(morph_product_avx2) {
        const __m256i ones = _mm256_set1_epi16(1);
        for (int first = 0; first < outputs; first += 64) {
            const int8_t* weights = (const int8_t*)(biases + outputs)
                + (first & ~127) * inputs + (first & 64) * 4;
            MORPH_EIGHT(MORPH_START)
            for (int input = 0; input < inputs / 4; input++, weights += 512) {
                __m256i four = _mm256_set1_epi32(((const int32_t*)signals)[input]);
                MORPH_EIGHT(MORPH_ADD)
            }
            MORPH_EIGHT(MORPH_STORE)
        }
    }
    #define MORPH_WIDE_START(n) __m512i sum##n = _mm512_add_epi32( \\
        _mm512_loadu_si512(biases + first + 16 * n), _mm512_slli_epi32( \\
        _mm512_cvtepi8_epi32(_mm_loadu_si128((const __m128i*)(lift + first) + n)), 9));
    #define MORPH_WIDE_ADD(n) \\
        sum##n = _mm512_dpbusd_epi32(sum##n, four, _mm512_loadu_si512(weights + 64 * n));
    #define MORPH_WIDE_STORE(n) _mm512_storeu_si512(sums + first + 16 * n, sum##n);
    MORPH_AVX512 MORPH_PRODUCT(morph_product_avx512) {
        const int8_t* weights = (const int8_t*)(biases + outputs);
        for (int first = 0; first < outputs; first += 128) {
            MORPH_EIGHT(MORPH_WIDE_START)
            for (int input = 0; input < inputs / 4; input++, weights += 512) {
                __m512i four = _mm512_set1_epi32(((const int32_t*)signals)[input]);
                MORPH_EIGHT(MORPH_WIDE_ADD)
            }
            MORPH_EIGHT(MORPH_WIDE_STORE)
        }
    }
    #endif
    #ifdef MORPH_NEON
    /* Signals are below 128, so they can pass as signed, and two products fit in 16 bits. */
    static inline int32x4_t morph_dot(int32x4_t sum, int8x16_t weights, int8x16_t four) {
        int16x8_t low = vmull_s8(vget_low_s8(weights), vget_low_s8(four));
        return vpadalq_s16(sum, vpaddq_s16(low, vmull_high_s8(weights, four)));
    }
    #define MORPH_ARM_START(n) int32x4_t sum##n = vld1q_s32(sums + first + 4 * n);
    #define MORPH_NEON_ADD(n) sum##n = morph_dot(sum##n, vld1q_s8(weights + 16 * n), four);
    #define MORPH_DOTPROD_ADD(n) sum##n = vdotq_s32(sum##n, vld1q_s8(weights + 16 * n), four);
    #define MORPH_ARM_STORE(n) vst1q_s32(sums + first + 4 * n, sum##n);
    #define MORPH_ARM_PRODUCT(name, add) MORPH_PRODUCT(name) { \\
        for (int o = 0; o < (outputs & ~127); o++) sums[o] = biases[o] + lift[o] * 512; \\
        for (int first = 0; first < outputs; first += 32) { \\
            const int8_t* weights = (const int8_t*)(biases + outputs) \\
                + (first & ~127) * inputs + (first & 96) * 4; \\
            MORPH_EIGHT(MORPH_ARM_START) \\
            for (int input = 0; input < inputs / 4; input++, weights += 512) { \\
                int8x16_t four = vreinterpretq_s8_s32(vld1q_dup_s32((const int32_t*)signals + input)); \\
                MORPH_EIGHT(add) \\
            } \\
            MORPH_EIGHT(MORPH_ARM_STORE) \\
        } \\
    }
    MORPH_ARM_PRODUCT(morph_product_neon, MORPH_NEON_ADD)
    #ifdef MORPH_DOTPROD
    MORPH_DOTPROD MORPH_ARM_PRODUCT(morph_product_dotprod, MORPH_DOTPROD_ADD)
    #else
    #define morph_product_dotprod morph_product_neon
    #endif
    /* Every arm64 CPU has NEON, so the compiler already uses it for the plain C. */
    #define MORPH_PRODUCT_FOR(kernel, ...) ((kernel) == 2 ? morph_product_dotprod(__VA_ARGS__) \\
        : (kernel) ? morph_product_neon(__VA_ARGS__) : morph_product(__VA_ARGS__))
    #else
    #define MORPH_PRODUCT_FOR(kernel, ...) MORPH_DISPATCH(kernel, morph_product, __VA_ARGS__)
    #endif
    #define morph_sum_rows(kernel, ...) MORPH_DISPATCH(kernel, morph_rows, __VA_ARGS__)
    #define morph_narrow(kernel, ...) MORPH_DISPATCH(kernel, morph_narrow_to, __VA_ARGS__)
    #define morph_lstm_step(kernel, ...) MORPH_DISPATCH(kernel, morph_cells, __VA_ARGS__)
    #define morph_multiply(kernel, layer, signals, inputs, outputs, lift, sums) MORPH_PRODUCT_FOR( \\
        kernel, (const int32_t*)(layer), (const uint8_t*)(signals), inputs, outputs, \\
        (const int8_t*)(lift), (int32_t*)(sums))
    """
    void arrange "morph_arrange"(
        int kernel, Array stored, int inputs, int outputs, Array layer
    ) noexcept nogil
    void sum_rows "morph_sum_rows"(
        int kernel, Array table, Array rows, int count, int width, Array out
    ) noexcept nogil
    void multiply "morph_multiply"(
        int kernel, Array layer, Array signals, int inputs, int outputs, Array lift, Array sums
    ) noexcept nogil
    void narrow "morph_narrow"(
        int kernel, Array sums, int count, int shift, int least, Array out
    ) noexcept nogil
    void lstm_step "morph_lstm_step"(int kernel, Array sums, Array memory, Array state) noexcept nogil
