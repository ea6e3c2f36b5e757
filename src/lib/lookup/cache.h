/* A handle's cache of sections, and lookups in it, which take no lock. Two fields make that safe.
 * `row_limit` is 0 until the memory is mapped, and the end of a shape's last slice is 0 until its
 * entries are stored. A lookup reads them in that order, and nothing changes afterwards. */
#ifndef MB_LOOKUP_CACHE_H
#define MB_LOOKUP_CACHE_H

#include "table/section.h"

#define MB_READ_PUBLISHED(field) __atomic_load_n(&(field), __ATOMIC_ACQUIRE)

typedef struct {
    unsigned row_limit; /* one more than the table's rows, and the same for columns */
    unsigned col_limit;
    mb_slicing *shapes; /* by rows and columns from 0 */
    mb_entry *pools;    /* side by side; the slices' shifts count from here */

    mb_shape largest;
    uint32_t capacity; /* of the pools, in entries */
    uint32_t used;
} mb_cache;

/* It reserves no memory until a section is added. */
mb_cache mb_cache_new(mb_shape largest, size_t pool_bytes);
void mb_cache_free(mb_cache *cache);

/* For one thread at a time. It does nothing if the cache is full or memory runs out. */
void mb_cache_add(mb_cache *cache, const mb_section *section);

/* Answers the case, or returns false if it is invalid, beyond the table or not cached. */
MB_INLINE bool mb_cache_lookup(const mb_cache *cache, mb_case c, minebase_answer *answer)
{
    const unsigned rows = (unsigned)c.rows;
    const unsigned cols = (unsigned)c.cols;
    const uint32_t mines = (uint32_t)c.mines;
    if (rows >= MB_READ_PUBLISHED(cache->row_limit) || cols >= cache->col_limit)
        return false;
    const mb_slicing *const shape = &cache->shapes[rows * cache->col_limit + cols];
    if (mines >= MB_READ_PUBLISHED(shape->slices[MB_SLICES - 1].end))
        return false;
    const mb_slice slice = mb_slicing_find(shape, (uint16_t)mines);
    mb_cut_entry(&cache->pools[slice.shift + mines], mb_slice_cuts(slice), answer->entry);
    mb_answer_set_case(answer, c);
    return true;
}

/* mb_cache_lookup for many cases, with AVX2, on x86-64 only. It answers eight at a time, and
 * returns how many it answered. It stops before the first eight that include a miss, or when fewer
 * than eight remain. */
size_t mb_cache_lookup_avx2(const mb_cache *cache, const mb_case *cases, size_t count,
                            minebase_answer *answers);

#endif
