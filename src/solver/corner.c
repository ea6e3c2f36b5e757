/* The construction, one function a stage. docs/algorithm.md draws them. */
#include "solver/corner.h"

#include <string.h>

enum { CORNER = 8 }; /* the 3x3 corner without its inner cell */

/* A record in a register: 16 bits a band, the top band lowest, its width below its height. */
typedef uint64_t bands;

enum { ONLY_MINES = 0, IMPOSSIBLE = 0 };

/* Puts a band on top of others. An empty band is left out and equal neighbours are merged, so that
 * a board has one encoding. */
MB_INLINE bands stack(int width, int height, bands below)
{
    const bands started = mb_select((uint8_t)below == width, below, below << 16 | (bands)width);
    return mb_select(height == 0, below, started) + ((bands)height << 8);
}

/* A strip that fills the short side of the grid, which is `thickness` cells. */
MB_INLINE bands strip(mb_case c, int thickness, int safe)
{
    return c.rows == thickness ? stack(safe / thickness, thickness, ONLY_MINES)
                               : stack(thickness, safe / thickness, ONLY_MINES);
}

/* The corner, then pairs down the first two columns, then pairs along the first two rows. The
 * corner's inner cell takes an odd one. */
MB_INLINE bands frame(mb_case c, int safe)
{
    const int pairs = (safe - CORNER) / 2;
    const int down = MB_MIN(pairs, c.rows - 3);
    return stack(3 + pairs - down, 2, stack(2 + safe % 2, 1, stack(2, down, ONLY_MINES)));
}

/* The whole frame, then `inside` more cells, column by column. */
MB_INLINE bands fill(mb_case c, int inside)
{
    const int height = c.rows - 2;
    const int full = 2 + inside / height;
    const int extra = inside % height;
    return stack(c.cols, 2, stack(full + 1, extra, stack(full, height - extra, ONLY_MINES)));
}

MB_INLINE bands choose_stage(mb_case c)
{
    const int safe = mb_safe_cells(c);
    const int whole_frame = 2 * (c.rows + c.cols - 2);
    if (safe == 1)
        return stack(1, 1, ONLY_MINES);
    if (c.rows == 1 || c.cols == 1)
        return strip(c, 1, safe);
    if (c.rows == 2 || c.cols == 2)
        return safe == 2 || safe % 2 != 0 ? IMPOSSIBLE : strip(c, 2, safe);
    if (safe < CORNER)
        return safe == 4 || safe == 6 ? stack(safe / 2, 2, ONLY_MINES) : IMPOSSIBLE;
    if (safe <= whole_frame)
        return frame(c, safe);
    return fill(c, safe - whole_frame);
}

MB_INLINE void construct(mb_case c, void *record)
{
    const bands board = MB_LITTLE_ENDIAN(choose_stage(c));
    memcpy(record, &board, sizeof(mb_record));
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
    construct(c, answer->record);
    return MINEBASE_OK;
}
