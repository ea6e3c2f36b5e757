/* What the code asks of gcc and clang beyond C11, and the run-time choice of instructions. */
#ifndef MB_BASE_COMPILER_H
#define MB_BASE_COMPILER_H

#include <stdbool.h>
#include <stdint.h>

#define MB_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MB_MAX(a, b) ((a) > (b) ? (a) : (b))

#define MB_INLINE static inline __attribute__((always_inline))
#define MB_COLD __attribute__((noinline, cold))
#define MB_UNUSED __attribute__((unused))
#define MB_PRINTF(text, first) __attribute__((format(printf, text, first)))

/* `condition ? a : b`, for a condition that the processor cannot predict. The empty asm has `b`
 * computed either way, so that the compiler chooses with a conditional move and not a branch. */
MB_INLINE uint64_t mb_select(bool condition, uint64_t a, uint64_t b)
{
    __asm__("" : "+r"(b));
    return condition ? a : b;
}

/* Converts a number of 64 or 32 bits between host and little-endian byte order. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define MB_LITTLE_ENDIAN(number) __builtin_bswap64(number)
#define MB_LITTLE_ENDIAN_32(number) __builtin_bswap32(number)
#else
#define MB_LITTLE_ENDIAN(number) (number)
#define MB_LITTLE_ENDIAN_32(number) (number)
#endif

/* A function marked MB_TARGET_AVX2 is called only if MB_BEST_ISA says so. Each has a portable
 * counterpart, and tests compare the two. Some pairs share one MB_INLINE body, and the others use
 * AVX2's intrinsics. */
typedef enum { MB_ISA_PORTABLE, MB_ISA_AVX2 } mb_isa;

enum { MB_VECTOR = 8 }; /* 32-bit lanes in an AVX2 vector */

#ifdef __x86_64__
#define MB_TARGET_AVX2 __attribute__((target("avx2,bmi,popcnt")))
#define MB_HAS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
#else
#define MB_TARGET_AVX2
#define MB_HAS_AVX2 false
#endif

#ifndef MB_BEST_ISA /* `make bench` sets it, to time what other processors run */
#define MB_BEST_ISA (MB_HAS_AVX2 ? MB_ISA_AVX2 : MB_ISA_PORTABLE)
#endif

#endif
