/* Eight cases as one vector for each field, for code that is compiled for AVX2. */
#ifndef MB_GAME_CASE_VECTOR_H
#define MB_GAME_CASE_VECTOR_H

#include "game/case.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

typedef int32_t mb_vector __attribute__((vector_size(MB_VECTOR * sizeof(int32_t))));

typedef struct {
    mb_vector rows;
    mb_vector cols;
    mb_vector mines;
} mb_case_vector;

/* Eight cases are 24 numbers, which fill three vectors. A field never has the same lane in two of
 * them, so two blends collect it and one permutation puts it in order. */
MB_INLINE MB_TARGET_AVX2 mb_case_vector mb_case_vector_load(const mb_case cases[MB_VECTOR])
{
    enum { FROM_0 = 0x49, FROM_1 = 0x92, FROM_2 = 0x24 }; /* every third lane */
    const __m256i *const numbers = (const __m256i *)cases;
    const __m256i a = _mm256_loadu_si256(numbers);
    const __m256i b = _mm256_loadu_si256(numbers + 1);
    const __m256i c = _mm256_loadu_si256(numbers + 2);
    const __m256i rows = _mm256_blend_epi32(_mm256_blend_epi32(a, b, FROM_1), c, FROM_2);
    const __m256i cols = _mm256_blend_epi32(_mm256_blend_epi32(a, b, FROM_2), c, FROM_0);
    const __m256i mines = _mm256_blend_epi32(_mm256_blend_epi32(a, b, FROM_0), c, FROM_1);
    return (mb_case_vector){
        (mb_vector)_mm256_permutevar8x32_epi32(rows, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5)),
        (mb_vector)_mm256_permutevar8x32_epi32(cols, _mm256_setr_epi32(1, 4, 7, 2, 5, 0, 3, 6)),
        (mb_vector)_mm256_permutevar8x32_epi32(mines, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7)),
    };
}

/* Writes the first 16 bytes of each answer: its case, and the first two bands of its entry. */
MB_INLINE MB_TARGET_AVX2 void mb_case_vector_store(mb_case_vector c, mb_vector two_bands,
                                                   minebase_answer answers[MB_VECTOR])
{
    const __m256i shapes[] = {_mm256_unpacklo_epi32((__m256i)c.rows, (__m256i)c.cols),
                              _mm256_unpackhi_epi32((__m256i)c.rows, (__m256i)c.cols)};
    const __m256i rests[] = {_mm256_unpacklo_epi32((__m256i)c.mines, (__m256i)two_bands),
                             _mm256_unpackhi_epi32((__m256i)c.mines, (__m256i)two_bands)};
#pragma GCC unroll 4
    for (int i = 0; i < MB_VECTOR / 2; i++) {
        const __m256i two = i % 2 ? _mm256_unpackhi_epi64(shapes[i / 2], rests[i / 2])
                                  : _mm256_unpacklo_epi64(shapes[i / 2], rests[i / 2]);
        _mm_storeu_si128((__m128i *)&answers[i], _mm256_castsi256_si128(two));
        _mm_storeu_si128((__m128i *)&answers[i + 4], _mm256_extracti128_si256(two, 1));
    }
}

/* In the two calls below, `condition` is the result of a vector comparison: all ones in the lanes
 * where it holds, and zeros elsewhere. */

MB_INLINE MB_TARGET_AVX2 mb_vector mb_vector_choose(mb_vector condition, mb_vector a, mb_vector b)
{
    return (mb_vector)_mm256_blendv_epi8((__m256i)b, (__m256i)a, (__m256i)condition);
}

/* A bit mask of the lanes whose sign bit is set. */
MB_INLINE MB_TARGET_AVX2 unsigned mb_vector_lanes(mb_vector condition)
{
    return (unsigned)_mm256_movemask_ps((__m256)condition);
}

#endif
#endif
