/* Which cases can be won, from a given click or from any. Nothing here is verified. */
#ifndef MB_SOLVER_RULE_H
#define MB_SOLVER_RULE_H

#include "game/case.h"

/* Where a click lies on its grid. Whether a case can be won depends only on this, the size of the
 * click's neighbourhood, and the number of safe cells. */
typedef enum {
    MB_ON_LINE,  /* the grid has a side of 1 */
    MB_ON_STRIP, /* of 2 */
    MB_IN_CORNER,
    MB_ON_EDGE,
    MB_NEAR_EDGE, /* one cell in from an edge */
    MB_IN_MIDDLE,
} mb_place;

mb_place mb_place_of(mb_case c, mb_cell click);

/* The number of cells on and around a cell. */
int mb_neighbourhood_size(mb_case c, mb_cell cell);

bool mb_is_solvable(mb_case c, const mb_cell *click);

/* The nearest solvable number of mines above an impossible case if `step` is 1, or below it if
 * `step` is -1. */
int mb_nearest_solvable(mb_case c, const mb_cell *click, int step);

/* The nearest cell from which the case can be won. There must be one. */
mb_cell mb_nearest_click(mb_case c, mb_cell click);

/* No case of the shape with fewer mines than this is impossible. */
int mb_impossible_from(mb_shape shape, const mb_cell *click);

#endif
