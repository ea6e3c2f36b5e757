/* The construction, one function a stage. docs/algorithm.md draws them. */
#include "core/solver.h"

#include "core/answer.h"

enum { CORNER = 8 }; /* the 3x3 corner without its inner cell */

/* Stacks a band under the `count` already there and returns the new count. Empty bands are left
 * out and equal neighbours merged, so that a board has one encoding. */
MB_INLINE int stack(mb_record *record, int count, int width, int height)
{
    if (height == 0)
        return count;
    if (count > 0 && record->bands[count - 1].width == width) {
        record->bands[count - 1].height = (uint8_t)(record->bands[count - 1].height + height);
        return count;
    }
    record->bands[count] = (mb_band){(uint8_t)width, (uint8_t)height};
    return count + 1;
}

/* A strip that fills the short side of the grid, which is `thickness` cells. */
MB_INLINE void strip(mb_record *record, mb_case c, int thickness, int safe)
{
    if (c.rows == thickness)
        stack(record, 0, safe / thickness, thickness);
    else
        stack(record, 0, thickness, safe / thickness);
}

/* The corner, then pairs down the first two columns, then pairs along the first two rows. The
 * corner's inner cell takes an odd one. */
MB_INLINE void frame(mb_record *record, mb_case c, int safe)
{
    const int pairs = (safe - CORNER) / 2;
    const int down = MB_MIN(pairs, c.rows - 3);
    int count = stack(record, 0, 3 + pairs - down, 2);
    count = stack(record, count, 2 + safe % 2, 1);
    stack(record, count, 2, down);
}

/* The whole frame, then `inside` more cells, column by column. */
MB_INLINE void fill(mb_record *record, mb_case c, int inside)
{
    const int height = c.rows - 2;
    const int columns = inside / height;
    const int extra = inside % height;
    int count = stack(record, 0, c.cols, 2);
    count = stack(record, count, 3 + columns, extra);
    stack(record, count, 2 + columns, height - extra);
}

MB_INLINE void construct(mb_case c, mb_record *record)
{
    const int safe = mb_safe_cells(c);
    const int whole_frame = 2 * (c.rows + c.cols - 2);

    *record = (mb_record){0}; /* Impossible, unless a stage stacks a band */
    if (safe == 1) {
        stack(record, 0, 1, 1);
    } else if (c.rows == 1 || c.cols == 1) {
        strip(record, c, 1, safe);
    } else if (c.rows == 2 || c.cols == 2) {
        if (safe != 2 && safe % 2 == 0)
            strip(record, c, 2, safe);
    } else if (safe < CORNER) {
        if (safe == 4 || safe == 6)
            stack(record, 0, safe / 2, 2);
    } else if (safe <= whole_frame) {
        frame(record, c, safe);
    } else {
        fill(record, c, safe - whole_frame);
    }
}

void mb_construct(mb_case c, mb_record *record)
{
    construct(c, record);
}

void mb_construct_shape(int rows, int cols, mb_record *records)
{
    for (int mines = 0; mines < rows * cols; mines++)
        construct((mb_case){rows, cols, mines}, &records[mines]);
}

bool mb_is_solvable(mb_case c)
{
    mb_record record;
    mb_construct(c, &record);
    return mb_record_has_board(&record);
}

int mb_nearest_solvable(mb_case c, int step)
{
    do
        c.mines += step;
    while (!mb_is_solvable(c)); /* no mines and one safe cell both work, so this ends */
    return c.mines;
}

int mb_impossible_from(int rows, int cols)
{
    return MB_MIN(rows, cols) <= 2 ? 0 : rows * cols - (CORNER - 1);
}

minebase_status minebase_construct(int rows, int cols, int mines, minebase_answer *answer)
{
    const mb_case c = {rows, cols, mines};
    if (!mb_case_is_valid(c))
        return MINEBASE_INVALID_CASE;
    answer->rows = rows;
    answer->cols = cols;
    answer->mines = mines;
    construct(c, (mb_record *)answer->record);
    return MINEBASE_OK;
}
