/* The quick check that every section gets when it is read. A family has up to 8 million cases, and
 * its first lookup waits for all of them. So the pool is converted, a chunk at a time, to an array
 * for each field, and vector code checks 8 entries at once. Tests compare this with
 * mb_entry_fits. */
#include "table/section.h"

enum { LANES = 8, CHUNK = 1024 };

typedef uint16_t lanes __attribute__((vector_size(LANES * sizeof(uint16_t))));

typedef struct {
    uint32_t start; /* in the pool */
    uint32_t end;
    uint16_t widths[MB_BANDS][CHUNK + LANES];
    uint16_t heights[MB_BANDS][CHUNK + LANES];
} chunk;

static void load_chunk(chunk *p, const mb_section *section, uint32_t start)
{
    p->start = start;
    p->end = MB_MIN(start + CHUNK, section->pool_size);
    for (uint32_t at = start; at < p->end; at++) {
#pragma GCC unroll 3
        for (int i = 0; i < MB_BANDS; i++) {
            p->widths[i][at - start] = section->pool[at].bands[i].width;
            p->heights[i][at - start] = section->pool[at].bands[i].height;
        }
    }
}

static lanes load(const uint16_t *fields)
{
    lanes loaded;
    memcpy(&loaded, fields, sizeof loaded);
    return loaded;
}

/* Sets the lanes whose entry is bad. A cut that exceeds its width wraps round to far too wide. */
MB_INLINE lanes faults(const chunk *p, uint32_t at, mb_slice slice, mb_shape shape, lanes safe)
{
    const uint16_t cols = (uint16_t)shape.cols;
    const lanes a = load(&p->widths[0][at]) - mb_slice_cut(slice, 0);
    const lanes b = load(&p->widths[1][at]) - mb_slice_cut(slice, 1);
    const lanes c = load(&p->widths[2][at]);
    const lanes high_a = load(&p->heights[0][at]);
    const lanes high_b = load(&p->heights[1][at]);
    const lanes high_c = load(&p->heights[2][at]);

    const lanes inside = (lanes)((a <= cols) & (b <= cols) & (c <= cols) &
                                 (high_a + high_b + high_c <= (uint16_t)shape.rows));
    const lanes half_used = (lanes)(((a == 0) ^ (high_a == 0)) | ((b == 0) ^ (high_b == 0)) |
                                    ((c == 0) ^ (high_c == 0)));
    const lanes out_of_order =
        (lanes)((~(b == 0) & ((a == 0) | (a == b))) | (~(c == 0) & ((b == 0) | (b == c))));
    const lanes adds_up = (lanes)((a == 0) | (a * high_a + b * high_b + c * high_c == safe));
    return ~(inside & adds_up) | half_used | out_of_order;
}

/* Checks the part of a slice that lies in the chunk. */
static bool slice_is_valid(const chunk *p, mb_shape shape, mb_slice slice, uint32_t first,
                           mb_case *bad)
{
    static const lanes lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};
    const uint32_t end = MB_MIN(slice.shift + slice.end, p->end);
    uint32_t at = MB_MAX(slice.shift + first, p->start);
    lanes safe =
        (uint16_t)((uint32_t)(shape.rows * shape.cols) - (at - slice.shift)) - lane_numbers;
    for (; at < end; at += LANES, safe -= LANES) {
        const lanes found = faults(p, at - p->start, slice, shape, safe);
        uint64_t halves[2];
        memcpy(halves, &found, sizeof halves);
        for (uint32_t lane = 0; (halves[0] | halves[1]) && lane < MB_MIN(LANES, end - at); lane++) {
            if (found[lane]) {
                *bad = (mb_case){shape.rows, shape.cols, (int)(at + lane - slice.shift)};
                return false;
            }
        }
    }
    return true;
}

bool mb_section_is_valid(const mb_section *section, mb_case *bad)
{
    chunk p = {0};
    for (uint32_t start = 0; start < section->pool_size; start += CHUNK) {
        load_chunk(&p, section, start);
        for (int cols = section->narrowest; cols <= section->widest; cols++) {
            const mb_slicing *const shape = &section->shapes[cols];
            for (int i = 0; i < MB_SLICES; i++)
                if (!slice_is_valid(&p, (mb_shape){section->rows, cols}, shape->slices[i],
                                    mb_slicing_start(shape, i), bad))
                    return false;
        }
    }
    return true;
}
