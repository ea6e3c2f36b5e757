/* A table's answers in memory, whatever the format of its file.
 *
 * Shapes with the same number of rows, a family, have nearly the same entries. So a shape is a few
 * slices of a shared pool of entries. A section is a pool with the shapes that use it: what a file
 * stores under one checksum. That is a whole family, or in format 1 a single shape. */
#ifndef MB_TABLE_SECTION_H
#define MB_TABLE_SECTION_H

#include <string.h>

#include "game/entry.h"

enum { MB_SLICES = 4, MB_MAX_POOL = 80000 };

/* A run of a shape's mine counts. It starts at the end of the previous slice, or at 0. */
typedef struct {
    uint32_t shift; /* a mine count plus this, modulo 2^32, is its index in the pool */
    uint16_t end;   /* one past the last */
    uint16_t cuts;  /* subtracted from the first two bands' widths; a byte for each */
} mb_slice;

/* A shape that needs fewer slices repeats its last, so the fourth always ends with the shape. */
typedef struct {
    mb_slice slices[MB_SLICES];
} mb_slicing;

/* A section with 0 rows is empty. The unused part of its arrays is never touched. */
typedef struct {
    int rows;
    int narrowest; /* columns */
    int widest;
    uint32_t pool_size;
    mb_slicing shapes[MINEBASE_MAX_SIDE + 1]; /* by columns */
    mb_entry pool[MB_MAX_POOL];
} mb_section;

static inline bool mb_section_has(const mb_section *section, mb_shape shape)
{
    return shape.rows == section->rows && shape.cols >= section->narrowest &&
           shape.cols <= section->widest;
}

/* Sets slice number `index`, and repeats it in all the later ones. */
static inline void mb_slicing_set(mb_slicing *shape, int index, mb_slice slice)
{
    for (; index < MB_SLICES; index++)
        shape->slices[index] = slice;
}

/* The first mine count of a slice. It equals the slice's end if the slice is not needed. */
static inline uint32_t mb_slicing_start(const mb_slicing *shape, int index)
{
    return index > 0 ? shape->slices[index - 1].end : 0;
}

/* The slice that has this mine count. It takes no branch, which random lookups would mispredict. */
MB_INLINE mb_slice mb_slicing_find(const mb_slicing *shape, uint16_t mines)
{
    const mb_slice *const slices = shape->slices;
    uint64_t whole[MB_SLICES];
#pragma GCC unroll 4
    for (int i = 0; i < MB_SLICES; i++)
        memcpy(&whole[i], &slices[i], sizeof whole[i]);
    const uint64_t chosen =
        mb_select(mines < slices[1].end, mb_select(mines < slices[0].end, whole[0], whole[1]),
                  mb_select(mines < slices[2].end, whole[2], whole[3]));
    mb_slice slice;
    memcpy(&slice, &chosen, sizeof slice);
    return slice;
}

static inline uint16_t mb_cuts(unsigned first, unsigned second)
{
    return (uint16_t)(first | second << 8);
}

static inline uint8_t mb_slice_cut(mb_slice slice, int band)
{
    return (uint8_t)(slice.cuts >> 8 * band);
}

/* Both cuts as one number, lined up with the two widths in an entry's first four bytes. */
MB_INLINE uint32_t mb_slice_cuts(mb_slice slice)
{
    return ((uint32_t)slice.cuts << 8 | slice.cuts) & 0xFF00FF;
}

/* Copies an entry, subtracting both cuts from its widths at once. Neither may exceed its width. */
MB_INLINE void mb_cut_entry(const mb_entry *pooled, uint32_t cuts, void *entry)
{
    uint32_t two_bands;
    memcpy(&two_bands, pooled, sizeof two_bands);
    two_bands -= MB_LITTLE_ENDIAN_32(cuts);
    memcpy(entry, &two_bands, sizeof two_bands);
    memcpy((char *)entry + sizeof two_bands, &pooled->bands[2], sizeof(mb_band));
}

static inline mb_entry mb_section_entry(const mb_section *section, int cols, int mines)
{
    const mb_slice slice = mb_slicing_find(&section->shapes[cols], (uint16_t)mines);
    mb_entry entry;
    mb_cut_entry(&section->pool[slice.shift + (uint32_t)mines], mb_slice_cuts(slice), &entry);
    return entry;
}

/* Fills block[mines] for one of its shapes, and returns how many are Impossible. */
uint32_t mb_section_expand(const mb_section *section, int cols, mb_entry *block);

/* Given a pool that is just the widest shape's block, sets its size and that shape's one slice. */
void mb_section_slice_widest(mb_section *section);

bool mb_sections_are_equal(const mb_section *a, const mb_section *b);

/* Whether every case has an entry that fits its shape, and is Impossible or has the right number of
 * safe cells. If not, *bad is a case that fails. It plays no board. The slices must lie within the
 * pool. */
bool mb_section_is_valid(const mb_section *section, mb_case *bad);

#endif
