/* All that is kept lies together on huge pages, which saves a random lookup a walk of the page
 * tables. */
#include "lookup/kept.h"

#include "os/pages.h"

#define PUBLISH(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELEASE)

mb_kept mb_kept_new(mb_shape largest, size_t pool_bytes)
{
    return (mb_kept){.col_limit = (unsigned)largest.cols + 1,
                     .largest = largest,
                     .capacity = (uint32_t)(pool_bytes / sizeof(mb_record))};
}

static size_t slicings(const mb_kept *kept)
{
    return ((size_t)kept->largest.rows + 1) * kept->col_limit;
}

static size_t reserved_bytes(const mb_kept *kept)
{
    return mb_whole_huge_pages(slicings(kept) * sizeof(mb_slicing) +
                               kept->capacity * sizeof(mb_record));
}

void mb_kept_free(mb_kept *kept)
{
    mb_pages_unmap(kept->shapes, reserved_bytes(kept));
}

static void reserve(mb_kept *kept)
{
    kept->shapes = mb_pages_map(reserved_bytes(kept));
    if (!kept->shapes)
        return;
    kept->pools = (mb_record *)(kept->shapes + slicings(kept));
    PUBLISH(kept->row_limit, (unsigned)kept->largest.rows + 1);
}

void mb_kept_add(mb_kept *kept, const mb_section *section)
{
    if (section->pool_size > kept->capacity - kept->used)
        return;
    if (!kept->shapes)
        reserve(kept);
    if (!kept->shapes)
        return;
    memcpy(kept->pools + kept->used, section->pool, section->pool_size * sizeof(mb_record));
    mb_slicing *const family = kept->shapes + (size_t)section->rows * kept->col_limit;
    for (int cols = section->narrowest; cols <= section->widest; cols++) {
        for (int i = 0; i < MB_SLICES; i++) {
            const mb_slice *const from = &section->shapes[cols].slices[i];
            mb_slice *const to = &family[cols].slices[i];
            to->shift = from->shift + kept->used;
            to->cuts = from->cuts;
            PUBLISH(to->end, from->end);
        }
    }
    kept->used += section->pool_size;
}
