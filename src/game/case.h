/* A case: rows, columns and mines. */
#ifndef MB_GAME_CASE_H
#define MB_GAME_CASE_H

#include "base/error.h"

enum { MB_MAX_CELLS = MINEBASE_MAX_SIDE * MINEBASE_MAX_SIDE };

typedef struct {
    int rows;
    int cols;
    int mines;
} mb_case;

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

/* Like mb_case_is_valid, but says what is wrong and what would be right. */
minebase_status mb_case_validate(mb_case c, mb_error *error);

#endif
