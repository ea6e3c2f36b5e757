/* Lookups in the cache, eight at a time. A slicing is one vector, so transposing eight of them
 * gives a vector for each field, and the eight slices are chosen together. Gather instructions were
 * slower than plain loads.
 *
 * A whole group of cases goes through each step before the next, so that their misses in the
 * processor's cache overlap. */
#include "lookup/cache.h"

#include "game/case_vector.h"

#ifdef __x86_64__

enum {
    VECTORS = 8,
    GROUP = VECTORS * MB_VECTOR,
    PREFETCH_ABOVE = 1 << 19, /* with more entries than this, prefetching pays */
};

_Static_assert(sizeof(mb_slicing) == sizeof(mb_vector) && offsetof(mb_slice, end) == 4 &&
                   offsetof(mb_slice, cuts) == 6,
               "a slice is two lanes: its shift, then its end below its cuts");

/* What is known of a group of cases so far. */
typedef struct {
    mb_case_vector cases[VECTORS];
    uint32_t slicing_offsets[GROUP]; /* in bytes */
    uint32_t entry_offsets[GROUP];
    mb_vector cuts[VECTORS];
} group;

#define AVX2_INLINE MB_INLINE MB_TARGET_AVX2

/* Makes lane j of vector i lane i of vector j. */
AVX2_INLINE void transpose(__m256i v[MB_VECTOR])
{
    __m256i pairs[MB_VECTOR];
    __m256i fours[MB_VECTOR];
#pragma GCC unroll 4
    for (int i = 0; i < MB_VECTOR; i += 2) {
        pairs[i] = _mm256_unpacklo_epi32(v[i], v[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_epi32(v[i], v[i + 1]);
    }
#pragma GCC unroll 4
    for (int i = 0; i < MB_VECTOR; i += 2) {
        const int from = i / 4 * 4 + i % 4 / 2;
        fours[i] = _mm256_unpacklo_epi64(pairs[from], pairs[from + 2]);
        fours[i + 1] = _mm256_unpackhi_epi64(pairs[from], pairs[from + 2]);
    }
#pragma GCC unroll 4
    for (int i = 0; i < MB_VECTOR / 2; i++) {
        v[i] = _mm256_permute2x128_si256(fours[i], fours[i + 4], 0x20);
        v[i + 4] = _mm256_permute2x128_si256(fours[i], fours[i + 4], 0x31);
    }
}

/* Each step below takes `count` cases, a multiple of eight. It returns how many go on to the next
 * step: those before the first eight that include a miss. */

AVX2_INLINE size_t find_shapes(const mb_cache *cache, const mb_case *cases, size_t count, group *g)
{
    const int32_t row_limit = (int32_t)MB_READ_PUBLISHED(cache->row_limit);
    const int32_t col_limit = (int32_t)cache->col_limit;
    for (size_t at = 0; at < count; at += MB_VECTOR) {
        const mb_case_vector c = mb_case_vector_load(cases + at);
        const mb_vector inside = (c.rows < row_limit) & (c.cols < col_limit);
        if (mb_vector_lanes(~inside | c.rows | c.cols | c.mines)) /* or a sign bit is set */
            return at;
        const mb_vector offsets = (c.rows * col_limit + c.cols) * (int32_t)sizeof(mb_slicing);
        memcpy(&g->slicing_offsets[at], &offsets, sizeof offsets);
        g->cases[at / MB_VECTOR] = c;
    }
    return count;
}

AVX2_INLINE size_t find_slices(const char *shapes, size_t count, group *g)
{
    for (size_t at = 0; at < count; at += MB_VECTOR) {
        __m256i fields[MB_VECTOR];
#pragma GCC unroll 8
        for (size_t i = 0; i < MB_VECTOR; i++) {
            const mb_slicing *const shape = (const void *)(shapes + g->slicing_offsets[at + i]);
            if (MB_READ_PUBLISHED(shape->slices[MB_SLICES - 1].end) == 0)
                return at;
            fields[i] = _mm256_load_si256((const __m256i *)shape);
        }
        transpose(fields);

        const mb_vector mines = g->cases[at / MB_VECTOR].mines;
        mb_vector shift = (mb_vector)fields[2 * MB_SLICES - 2];
        mb_vector rest = (mb_vector)fields[2 * MB_SLICES - 1];
        if (mb_vector_lanes(mines >= (rest & UINT16_MAX)))
            return at;
#pragma GCC unroll 3
        for (int i = MB_SLICES - 2; i >= 0; i--) {
            const mb_vector within = mines < ((mb_vector)fields[2 * i + 1] & UINT16_MAX);
            shift = mb_vector_choose(within, (mb_vector)fields[2 * i], shift);
            rest = mb_vector_choose(within, (mb_vector)fields[2 * i + 1], rest);
        }
        const mb_vector offsets = (shift + mines) * (int32_t)sizeof(mb_entry);
        g->cuts[at / MB_VECTOR] = (rest >> 16 & 0xFF) | (rest >> 8 & 0xFF0000);
        memcpy(&g->entry_offsets[at], &offsets, sizeof offsets);
    }
    return count;
}

AVX2_INLINE void prefetch(const void *base, const uint32_t *offsets, size_t count)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch((const char *)base + offsets[i]);
}

AVX2_INLINE void write_answers(const char *pools, const group *g, size_t at,
                               minebase_answer answers[MB_VECTOR])
{
    int32_t two_bands[MB_VECTOR];
#pragma GCC unroll 8
    for (size_t i = 0; i < MB_VECTOR; i++) {
        const mb_entry *const pooled = (const void *)(pools + g->entry_offsets[at + i]);
        memcpy(&two_bands[i], pooled, sizeof two_bands[i]);
        memcpy(answers[i].entry + sizeof two_bands[i], &pooled->bands[2], sizeof(mb_band));
    }
    const mb_vector uncut = {two_bands[0], two_bands[1], two_bands[2], two_bands[3],
                             two_bands[4], two_bands[5], two_bands[6], two_bands[7]};
    mb_case_vector_store(
        g->cases[at / MB_VECTOR],
        (mb_vector)_mm256_sub_epi8((__m256i)uncut, (__m256i)g->cuts[at / MB_VECTOR]), answers);
}

AVX2_INLINE size_t look_up_group(const mb_cache *cache, const mb_case *cases, size_t count,
                                 minebase_answer *answers)
{
    group g;
    count = find_shapes(cache, cases, count, &g);
    if (count == 0)
        return 0; /* and the pools may not be mapped yet */
    const char *const pools = (const char *)cache->pools;
    const bool is_large = cache->capacity > PREFETCH_ABOVE;
    if (is_large)
        prefetch(cache->shapes, g.slicing_offsets, count);
    count = find_slices((const char *)cache->shapes, count, &g);
    if (is_large)
        prefetch(pools, g.entry_offsets, count);
    for (size_t at = 0; at < count; at += MB_VECTOR)
        write_answers(pools, &g, at, answers + at);
    return count;
}

MB_TARGET_AVX2 size_t mb_cache_lookup_avx2(const mb_cache *cache, const mb_case *cases,
                                           size_t count, minebase_answer *answers)
{
    size_t done = 0;
    for (size_t last = GROUP; last == GROUP; done += last) {
        const size_t wanted = MB_MIN(count - done, GROUP) / MB_VECTOR * MB_VECTOR;
        last = look_up_group(cache, cases + done, wanted, answers + done);
    }
    return done;
}

#endif
