/* A case is rows, columns and mines. Its shape is the first two. */
#ifndef MB_GAME_CASE_H
#define MB_GAME_CASE_H

#include <stdlib.h>

#include "base/error.h"

enum {
    MB_MAX_CELLS = MINEBASE_MAX_SIDE * MINEBASE_MAX_SIDE,
    MB_CONTEST_SIDE = 50, /* the largest in the contest, and the default */
};

typedef struct {
    int rows;
    int cols;
} mb_shape;

typedef minebase_case mb_case;

/* A parameter `const mb_cell *click` is the click that the player insists on, or NULL for any. */
typedef minebase_cell mb_cell;

static inline bool mb_side_is_valid(int side)
{
    return side >= 1 && side <= MINEBASE_MAX_SIDE;
}

static inline bool mb_case_is_valid(mb_case c)
{
    return mb_side_is_valid(c.rows) && mb_side_is_valid(c.cols) && c.mines >= 0 &&
           c.mines < c.rows * c.cols;
}

static inline int mb_safe_cells(mb_case c)
{
    return c.rows * c.cols - c.mines;
}

static inline int mb_cell_count(mb_shape shape)
{
    return shape.rows * shape.cols;
}

/* The shorter side. */
static inline int mb_width_of(mb_case c)
{
    return MB_MIN(c.rows, c.cols);
}

static inline bool mb_cells_equal(mb_cell a, mb_cell b)
{
    return a.row == b.row && a.col == b.col;
}

/* Whether two cells are neighbours, or the same. */
static inline bool mb_cells_touch(mb_cell a, mb_cell b)
{
    return abs(a.row - b.row) <= 1 && abs(a.col - b.col) <= 1;
}

/* A rectangle of cells, with both corners included. */
typedef struct {
    mb_cell first;
    mb_cell last;
} mb_area;

/* The cells of a grid that are at most `reach` rows and columns from a cell. */
static inline mb_area mb_area_around(int rows, int cols, mb_cell at, int reach)
{
    return (mb_area){{MB_MAX(at.row - reach, 0), MB_MAX(at.col - reach, 0)},
                     {MB_MIN(at.row + reach, rows - 1), MB_MIN(at.col + reach, cols - 1)}};
}

static inline void mb_answer_set_case(minebase_answer *answer, mb_case c)
{
    answer->rows = c.rows;
    answer->cols = c.cols;
    answer->mines = c.mines;
}

/* Like mb_case_is_valid, but says what is wrong and what would be right. */
minebase_status mb_case_validate(mb_case c, mb_error *error);

/* Like mb_case_validate, and any click must be on the board. */
minebase_status mb_click_validate(mb_case c, const mb_cell *click, mb_error *error);

/* The shapes up to a largest one, numbered from 0 by rows and then columns. */
static inline int mb_shape_count(mb_shape largest)
{
    return largest.rows * largest.cols;
}

static inline mb_shape mb_shape_at(mb_shape largest, uint64_t index)
{
    return (mb_shape){(int)index / largest.cols + 1, (int)index % largest.cols + 1};
}

/* The number of cases of all the shapes up to a largest one. */
uint64_t mb_case_count(mb_shape largest);

#endif
