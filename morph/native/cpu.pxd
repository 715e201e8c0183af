# The compiled meaning of each name in cpu.py, and the marks of functions for one instruction set.

cdef extern from *:
    """
    #include <stdint.h>
    #include <string.h>
    #if defined(__x86_64__) && defined(__GNUC__)
    #include <immintrin.h>
    #define MORPH_AVX2 __attribute__((target("avx2")))
    #ifdef __clang__
    #define MORPH_AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni")))
    #else
    #define MORPH_AVX512 \\
        __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni,prefer-vector-width=512")))
    #endif
    #define MORPH_BODY static inline __attribute__((always_inline))
    static int morph_best_kernel(void) {
        __builtin_cpu_init();
        if (!__builtin_cpu_supports("avx2")) return 0;
        return 1 + (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")
            && __builtin_cpu_supports("avx512vnni"));
    }
    #elif defined(_M_X64) && !defined(_M_ARM64EC)
    #include <intrin.h>
    #define MORPH_AVX2
    #define MORPH_AVX512
    #define MORPH_BODY static __forceinline
    extern int __isa_available;
    static int morph_best_kernel(void) {
        int registers[4];
        if (__isa_available < 6) return __isa_available == 5;
        __cpuidex(registers, 7, 0);
        return 1 + (registers[2] >> 11 & 1);
    }
    #elif defined(__aarch64__) || defined(_M_ARM64)
    #include <arm_neon.h>
    #define MORPH_NEON
    #define MORPH_BODY static inline
    #if defined(__ARM_FEATURE_DOTPROD)
    #define MORPH_DOTPROD
    #define morph_best_kernel() 2
    #elif defined(__linux__) && __GNUC__ >= 8
    #include <sys/auxv.h>
    #define MORPH_DOTPROD __attribute__((target("arch=armv8.2-a+dotprod")))
    #define morph_best_kernel() (1 + (int)(getauxval(AT_HWCAP) >> 20 & 1))
    #else
    #define morph_best_kernel() 1
    #endif
    #else
    #define MORPH_BODY static inline
    #define morph_best_kernel() 0
    #endif
    #ifdef MORPH_NEON
    #define morph_is_arm() 1
    #else
    #define morph_is_arm() 0
    #endif
    """
    bint is_arm "morph_is_arm"() noexcept nogil
    int best_kernel "morph_best_kernel"() noexcept nogil
