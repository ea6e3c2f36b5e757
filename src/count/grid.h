/* What a sweep covers: a grid of the automaton's width, and the layouts of it that matter. */
#ifndef MB_COUNT_GRID_H
#define MB_COUNT_GRID_H

#include "base/compiler.h"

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

static inline int mb_grid_cells(const mb_grid *grid)
{
    return grid->width * grid->height;
}

static inline int mb_layer_of_cell(const mb_grid *grid, int cell)
{
    return grid->width - 1 - cell % grid->width;
}

#endif
