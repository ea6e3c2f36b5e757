/* The construction for any click. */
#ifndef MB_SOLVER_ANY_CLICK_H
#define MB_SOLVER_ANY_CLICK_H

#include "game/board.h"

/* Makes the board, unchecked, or returns false for Impossible. The case and click are valid. */
bool mb_construct_from(mb_case c, mb_cell click, mb_board *board);

#endif
