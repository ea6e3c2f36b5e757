/* The pool starts as the widest shape's block. For a shape of R rows that is d columns narrower,
 * the entry for M mines is nearly always one of that block's:
 *
 *     stage of the construction    its mines        cuts
 *     no mines                     M                d, 0
 *     fill, in the last column     M                d, d
 *     the rest of fill             M + (R - 2) d    d, 0
 *     frame and smaller            M + R d          0, 0
 *
 * Correctness does not depend on this table. Each slice is the longest exact match among those
 * shifts and cuts. If none matches, or the last slice would not reach the end, the rest of the
 * shape is appended to the pool. That happens only for the narrowest shapes. */
#include "generate/slicer.h"

MB_INLINE bool matches(mb_slice slice, const mb_entry *pooled, const mb_entry *wanted)
{
    mb_entry entry;
    mb_cut_entry(pooled, mb_slice_cuts(slice), &entry);
    return memcmp(&entry, wanted, sizeof entry) == 0 &&
           pooled->bands[0].width >= mb_slice_cut(slice, 0) &&
           pooled->bands[1].width >= mb_slice_cut(slice, 1);
}

/* The longest slice that starts at `first`. It is empty if nothing matches. */
static mb_slice longest_match(const mb_section *section, int cols, const mb_entry *block,
                              uint16_t first)
{
    const int rows = section->rows;
    const uint8_t narrower_by = (uint8_t)(section->widest - cols);
    const int shifts[] = {0, MB_MAX(rows - 2, 0) * narrower_by, rows * narrower_by};
    const uint16_t cuts[] = {mb_cuts(0, 0), mb_cuts(narrower_by, 0),
                             mb_cuts(narrower_by, narrower_by)};

    mb_slice best = {.end = first};
    for (size_t s = 0; s < MB_COUNT(shifts); s++) {
        for (size_t c = 0; c < MB_COUNT(cuts); c++) {
            mb_slice guess = {(uint32_t)shifts[s], first, cuts[c]};
            const mb_entry *const shifted = section->pool + shifts[s];
            int end = first;
            while (end < rows * cols && matches(guess, &shifted[end], &block[end]))
                end++;
            guess.end = (uint16_t)end;
            best = guess.end > best.end ? guess : best;
        }
    }
    return best;
}

static minebase_status slice_shape(mb_section *section, int cols, const mb_entry *block,
                                   mb_error *error)
{
    const uint16_t cases = (uint16_t)(section->rows * cols);
    uint16_t first = 0;
    for (int index = 0; first < cases; index++) {
        mb_slice slice = longest_match(section, cols, block, first);
        const bool is_last = index == MB_SLICES - 1;
        if (slice.end == first || (is_last && slice.end < cases)) {
            slice = (mb_slice){.shift = section->pool_size - first, .end = cases};
            const uint32_t added = (uint32_t)(cases - first);
            if (added > MB_MAX_POOL - section->pool_size)
                return MB_FAIL(error, MINEBASE_CHECK_FAILED, "shape %dx%d overflows its pool",
                               section->rows, cols);
            memcpy(section->pool + section->pool_size, block + first, added * sizeof *block);
            section->pool_size += added;
        }
        mb_slicing_set(&section->shapes[cols], index, slice);
        first = slice.end;
    }
    return MINEBASE_OK;
}

minebase_status mb_slice_section(mb_section *section, mb_block_source *source, mb_entry *scratch,
                                 mb_error *error)
{
    source(section->rows, section->widest, section->pool);
    mb_section_slice_widest(section);
    for (int cols = section->narrowest; cols < section->widest; cols++) {
        source(section->rows, cols, scratch);
        MB_TRY(slice_shape(section, cols, scratch, error));
    }
    return MINEBASE_OK;
}
