/* What a sweep covers: a grid of the automaton's width, and the layouts of it that matter. */
#ifndef MB_COUNT_GRID_H
#define MB_COUNT_GRID_H

#include "game/givens.h"

typedef enum { MB_OPEN = 0, MB_GIVEN_SAFE = 1, MB_GIVEN_MINE = 2 } mb_given;

/* A sweep takes the cells in row-major order, but runs the automaton backwards. So the automaton
 * reads the grid rotated by 180 degrees, and the grid's cell 0 is the last that it reads. After
 * each row, a sweep has the counts for a grid of that height. */
typedef struct {
    int width;
    int height;
    int max_mines; /* layouts with more mines, or more safe cells, need not be counted */
    int max_safe;
    const uint8_t *givens; /* mb_given flags per cell; if one has both, no layout fits */
} mb_grid;

/* The smallest grid that covers a case, without givens. */
static inline mb_grid mb_grid_of(mb_case c)
{
    return (mb_grid){mb_width_of(c), MB_MAX(c.rows, c.cols), c.mines, mb_safe_cells(c), NULL};
}

static inline int mb_grid_cells(const mb_grid *grid)
{
    return grid->width * grid->height;
}

static inline int mb_layer_of_cell(const mb_grid *grid, int cell)
{
    return grid->width - 1 - cell % grid->width;
}

/* The range of mine counts that a layout within the limits can have in its first `cells` cells. */
static inline int mb_min_mines_in(const mb_grid *grid, int cells)
{
    return MB_MAX(cells - grid->max_safe, 0);
}

static inline int mb_max_mines_in(const mb_grid *grid, int cells)
{
    return MB_MIN(cells, grid->max_mines);
}

/* The mapping from a grid's cells to a board's. */
typedef struct {
    bool is_transposed;
    bool is_rotated; /* by 180 degrees, so that the automaton reads the board in order */
} mb_view;

/* The view of a case on mb_grid_of(c). */
static inline mb_view mb_view_of(mb_case c, bool is_rotated)
{
    return (mb_view){c.cols > c.rows, is_rotated};
}

/* The board's cell at this row and column of the grid. */
static inline mb_cell mb_view_cell(mb_view view, const mb_grid *grid, int row, int col)
{
    if (view.is_rotated) {
        row = grid->height - 1 - row;
        col = grid->width - 1 - col;
    }
    return view.is_transposed ? (mb_cell){col, row} : (mb_cell){row, col};
}

/* Fills `cells` with a board's click and givens, either of which may be NULL, and makes that the
 * grid's givens. */
void mb_grid_set_givens(mb_grid *grid, mb_view view, const mb_cell *click, const mb_givens *givens,
                        uint8_t *cells);

#endif
