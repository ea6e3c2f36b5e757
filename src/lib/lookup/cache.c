/* The whole cache is one mapping on huge pages, so that random lookups seldom miss the TLB. */
#include "lookup/cache.h"

#include "os/pages.h"

#define PUBLISH(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELEASE)

mb_cache mb_cache_new(mb_shape largest, size_t pool_bytes)
{
    return (mb_cache){.col_limit = (unsigned)largest.cols + 1,
                      .largest = largest,
                      .capacity = (uint32_t)(pool_bytes / sizeof(mb_entry))};
}

static size_t slicings(const mb_cache *cache)
{
    return ((size_t)cache->largest.rows + 1) * cache->col_limit;
}

static size_t reserved_bytes(const mb_cache *cache)
{
    return mb_whole_huge_pages(slicings(cache) * sizeof(mb_slicing) +
                               cache->capacity * sizeof(mb_entry));
}

void mb_cache_free(mb_cache *cache)
{
    mb_pages_unmap(cache->shapes, reserved_bytes(cache));
}

void mb_cache_add(mb_cache *cache, const mb_section *section)
{
    if (section->pool_size > cache->capacity - cache->used)
        return;
    if (!cache->shapes) {
        cache->shapes = mb_pages_map(reserved_bytes(cache));
        if (!cache->shapes)
            return;
        cache->pools = (mb_entry *)(cache->shapes + slicings(cache));
        PUBLISH(cache->row_limit, (unsigned)cache->largest.rows + 1);
    }
    memcpy(cache->pools + cache->used, section->pool, section->pool_size * sizeof(mb_entry));
    mb_slicing *const family = cache->shapes + (size_t)section->rows * cache->col_limit;
    for (int cols = section->narrowest; cols <= section->widest; cols++) {
        for (int i = 0; i < MB_SLICES; i++) {
            const mb_slice *const from = &section->shapes[cols].slices[i];
            mb_slice *const to = &family[cols].slices[i];
            to->shift = from->shift + cache->used;
            to->cuts = from->cuts;
            PUBLISH(to->end, from->end);
        }
    }
    cache->used += section->pool_size;
}
