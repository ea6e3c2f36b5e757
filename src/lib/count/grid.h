/* What a sweep covers: a grid of the automaton's width, and the layouts of it that matter. */
#ifndef MB_COUNT_GRID_H
#define MB_COUNT_GRID_H

#include "game/givens.h"

typedef enum { MB_OPEN = 0, MB_GIVEN_SAFE = 1, MB_GIVEN_MINE = 2 } mb_given;

/* A sweep runs the automaton backwards, so it takes the grid turned half round: its first step is
 * the automaton's last column, and after each row it has counted the grid cut off there. */
typedef struct {
    int width;
    int height;
    int most_mines; /* layouts with more mines, or more safe cells, need not be counted */
    int most_safe;
    const uint8_t *givens; /* for each cell, by rows, a set of mb_given; with both, nothing fits */
} mb_grid;

/* The least that covers a case, without givens. */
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

/* The numbers of mines that matter in the grid's first so many cells. */
static inline int mb_fewest_mines_in(const mb_grid *grid, int cells)
{
    return MB_MAX(cells - grid->most_safe, 0);
}

static inline int mb_most_mines_in(const mb_grid *grid, int cells)
{
    return MB_MIN(cells, grid->most_mines);
}

/* How a board lies on a grid. */
typedef struct {
    bool is_transposed;
    bool is_turned; /* half round, so that the automaton reads it from its first cell */
} mb_view;

/* The view of a case on mb_grid_of it. */
static inline mb_view mb_view_of(mb_case c, bool is_turned)
{
    return (mb_view){c.cols > c.rows, is_turned};
}

/* The board's cell at this place in the grid. */
static inline mb_cell mb_view_cell(mb_view view, const mb_grid *grid, int row, int col)
{
    if (view.is_turned) {
        row = grid->height - 1 - row;
        col = grid->width - 1 - col;
    }
    return view.is_transposed ? (mb_cell){col, row} : (mb_cell){row, col};
}

/* Fills `cells` with a board's click and givens, either of which may be NULL, and makes that the
 * grid's givens. */
void mb_grid_lay(mb_grid *grid, mb_view view, const mb_cell *click, const mb_givens *givens,
                 uint8_t *cells);

#endif
