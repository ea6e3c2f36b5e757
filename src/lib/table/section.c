/* Whole shapes of a section. */
#include "table/section.h"

uint32_t mb_section_expand(const mb_section *section, int cols, mb_entry *block)
{
    uint32_t impossible = 0;
    uint32_t mines = 0;
    for (int i = 0; i < MB_SLICES; i++) {
        const mb_slice slice = section->shapes[cols].slices[i];
        for (; mines < slice.end; mines++) {
            mb_cut_entry(&section->pool[slice.shift + mines], mb_slice_cuts(slice), &block[mines]);
            impossible += !mb_entry_has_board(&block[mines]);
        }
    }
    return impossible;
}

void mb_section_slice_widest(mb_section *section)
{
    section->pool_size = (uint32_t)(section->rows * section->widest);
    mb_slicing_set(&section->shapes[section->widest], 0,
                   (mb_slice){.end = (uint16_t)section->pool_size});
}

bool mb_sections_are_equal(const mb_section *a, const mb_section *b)
{
    const size_t shapes = (size_t)a->widest - (size_t)a->narrowest + 1;
    return a->rows == b->rows && a->narrowest == b->narrowest && a->widest == b->widest &&
           a->pool_size == b->pool_size &&
           memcmp(&a->shapes[a->narrowest], &b->shapes[a->narrowest],
                  shapes * sizeof(mb_slicing)) == 0 &&
           memcmp(a->pool, b->pool, a->pool_size * sizeof(mb_entry)) == 0;
}
