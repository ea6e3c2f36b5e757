/* Wrong boards that no look at a cell and its surroundings can tell from right ones. */
#ifndef MB_SAMPLE_TWO_OPENINGS_H
#define MB_SAMPLE_TWO_OPENINGS_H

#include "base/random.h"
#include "game/board.h"

/* Makes one try at cutting the opening of a winning board in two. The board comes with `had` mines,
 * at most `mines`. If this returns true, it has `mines` mines, its click is still a zero, and every
 * safe cell is on or beside a zero, but the click does not win. Otherwise it is spoilt. */
bool mb_cut_opening(mb_board *board, int had, int mines, mb_random *random);

#endif
