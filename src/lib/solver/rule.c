/* The rule, as the table in docs/algorithm.md has it. */
#include "solver/rule.h"

#include <limits.h>

/* The most safe cells that are impossible on a grid with both sides over 2. */
enum { LAST_GAP_IN_CORNER = 7, LAST_GAP = 13 };

static int from_edge(int at, int side)
{
    return MB_MIN(at, side - 1 - at);
}

mb_place mb_place_of(mb_case c, mb_cell click)
{
    if (c.rows == 1 || c.cols == 1)
        return MB_ON_LINE;
    if (c.rows == 2 || c.cols == 2)
        return MB_ON_STRIP;
    const int down = from_edge(click.row, c.rows);
    const int across = from_edge(click.col, c.cols);
    if (down == 0 || across == 0)
        return down == across ? MB_IN_CORNER : MB_ON_EDGE;
    return down == 1 || across == 1 ? MB_NEAR_EDGE : MB_IN_MIDDLE;
}

int mb_neighbourhood_size(mb_case c, mb_cell cell)
{
    return (1 + (cell.row > 0) + (cell.row + 1 < c.rows)) *
           (1 + (cell.col > 0) + (cell.col + 1 < c.cols));
}

bool mb_is_solvable(mb_case c, const mb_cell *click)
{
    const mb_cell from = click ? *click : (mb_cell){0, 0}; /* a corner wins if anything does */
    const int safe = mb_safe_cells(c);
    if (safe < mb_neighbourhood_size(c, from))
        return safe == 1;
    switch (mb_place_of(c, from)) {
    case MB_ON_LINE:
        return true;
    case MB_ON_STRIP:
        return safe % 2 == 0;
    case MB_IN_CORNER:
    case MB_ON_EDGE:
        return safe != 5 && safe != 7;
    case MB_NEAR_EDGE:
        return safe != 10;
    default:
        return safe != 10 && safe != 11 && safe != 13;
    }
}

int mb_nearest_solvable(mb_case c, const mb_cell *click, int step)
{
    do
        c.mines += step;
    while (!mb_is_solvable(c, click)); /* no mines and one safe cell both work, so this ends */
    return c.mines;
}

mb_cell mb_nearest_click(mb_case c, mb_cell click)
{
    /* Only a move onto an edge, or next to one, changes the verdict. */
    const int rows[] = {click.row, 0, MB_MIN(1, c.rows - 1), MB_MAX(c.rows - 2, 0), c.rows - 1};
    const int cols[] = {click.col, 0, MB_MIN(1, c.cols - 1), MB_MAX(c.cols - 2, 0), c.cols - 1};
    mb_cell nearest = click;
    int least = INT_MAX;
    for (size_t i = 0; i < MB_COUNT(rows) * MB_COUNT(cols); i++) {
        const mb_cell cell = {rows[i / MB_COUNT(cols)], cols[i % MB_COUNT(cols)]};
        const int down = cell.row - click.row;
        const int across = cell.col - click.col;
        if (down * down + across * across < least && mb_is_solvable(c, &cell)) {
            nearest = cell;
            least = down * down + across * across;
        }
    }
    return nearest;
}

int mb_impossible_from(mb_shape shape, const mb_cell *click)
{
    if (MB_MIN(shape.rows, shape.cols) <= 2)
        return 0;
    return shape.rows * shape.cols - (click ? LAST_GAP : LAST_GAP_IN_CORNER);
}
