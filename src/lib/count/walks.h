/* Draws layouts by random walks through the automaton, rejecting those with the wrong number of
 * mines. It takes far less memory than a ranking, and more time for each layout. */
#ifndef MB_COUNT_WALKS_H
#define MB_COUNT_WALKS_H

#include "base/random.h"
#include "count/weights.h"

/* In these calls, `c` is the case of the weights. It is solvable, with two or more safe cells. */

/* Finds an x at which many walks are accepted, and computes its weights. As a rule that takes one
 * sweep, and a few for dense cases. Seeded streams depend on the x that it finds. */
minebase_status mb_walks_prepare(mb_weights *weights, mb_case c, mb_work *work, mb_error *error);

/* An estimate of that call's work. */
uint64_t mb_walks_work(mb_case c);

/* Draws a winning layout, with no click, exactly uniformly whatever x is. Returns the number of
 * walks that it took. */
uint64_t mb_walks_draw(const mb_weights *weights, mb_case c, mb_random *random, mb_board *board);

#endif
