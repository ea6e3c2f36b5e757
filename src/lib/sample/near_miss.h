/* Random answers that are almost right. */
#ifndef MB_SAMPLE_NEAR_MISS_H
#define MB_SAMPLE_NEAR_MISS_H

#include "sample/sampler.h"

/* Makes a small mistake in a board with this many mines: moves a mine, moves or drops the click, or
 * adds or removes a mine. The board may still win, so the caller judges it. */
void mb_make_mistake(mb_board *board, int mines, mb_random *random);

/* A board for an impossible case: a winning one for a nearby mine count, half the time with mines
 * then added or removed to make the count right. */
void mb_sample_for_impossible(mb_sampler *sampler, mb_case c, const mb_cell *click,
                              mb_random *random, mb_board *board);

/* Makes one try at cutting the opening of a winning board in two. The board starts with
 * `start_mines`, which is at most `mines`. On success it has `mines` mines, its click is still a
 * zero, and every safe cell is on or beside a zero, but the click does not win. So no local check
 * can tell it from a winning board. On failure it is of no further use. */
bool mb_cut_opening(mb_board *board, int start_mines, int mines, mb_random *random);

#endif
