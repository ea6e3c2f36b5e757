/* The construction, one function a stage. choose_stage is the table in docs/algorithm.md. */
#include "solver/corner.h"

#include "solver/bands.h"

enum { CORNER = 8 }; /* the 3x3 corner without its inner cell */

#define IMPOSSIBLE NO_BANDS

MB_INLINE packed_bands click_alone(void)
{
    return one_band((band){.width = 1, .height = 1});
}

/* A rectangle that spans the grid's shorter side, which is `thickness` cells. */
MB_INLINE packed_bands strip(mb_case c, int thickness, int safe)
{
    const int length = safe / thickness;
    return c.rows == thickness ? one_band((band){.width = length, .height = thickness})
                               : one_band((band){.width = thickness, .height = length});
}

MB_INLINE packed_bands two_rows(int safe)
{
    return one_band((band){.width = safe / 2, .height = 2});
}

/* The corner, then pairs of cells down the first two columns, then pairs along the first two rows.
 * If the number of safe cells is odd, the corner's inner cell is safe too. */
MB_INLINE packed_bands frame(mb_case c, int safe)
{
    const int pairs = (safe - CORNER) / 2;
    const int down = MB_MIN(pairs, c.rows - 3);
    const int along = pairs - down;
    return three_bands((band){.width = 3 + along, .height = 2},
                       (band){.width = 2 + safe % 2, .height = 1},
                       (band){.width = 2, .height = down});
}

/* The whole frame, then `inside` more cells, column by column. */
MB_INLINE packed_bands fill(mb_case c, int inside)
{
    const int column = c.rows - 2;
    const int full_columns = 2 + inside / column;
    const int extra = inside % column;
    return three_bands((band){.width = c.cols, .height = 2},
                       (band){.width = full_columns + 1, .height = extra},
                       (band){.width = full_columns, .height = column - extra});
}

MB_INLINE packed_bands choose_stage(mb_case c)
{
    const int safe = mb_safe_cells(c);
    const int whole_frame = 2 * (c.rows + c.cols - 2);
    if (safe == 1)
        return click_alone();
    if (c.rows == 1 || c.cols == 1)
        return strip(c, 1, safe);
    if (c.rows == 2 || c.cols == 2)
        return safe == 2 || safe % 2 != 0 ? IMPOSSIBLE : strip(c, 2, safe);
    if (safe < CORNER)
        return safe == 4 || safe == 6 ? two_rows(safe) : IMPOSSIBLE;
    if (safe <= whole_frame)
        return frame(c, safe);
    return fill(c, safe - whole_frame);
}

void mb_construct(mb_case c, mb_entry *entry)
{
    store_as_entry(choose_stage(c), entry);
}

minebase_status minebase_construct(int rows, int cols, int mines, minebase_answer *answer)
{
    const mb_case c = {rows, cols, mines};
    if (!mb_case_is_valid(c))
        return MINEBASE_INVALID_CASE;
    mb_answer_set_case(answer, c);
    store_as_entry(choose_stage(c), answer->entry);
    return MINEBASE_OK;
}
