/* Draws layouts by random walks through the automaton, keeping those with the right number of
 * mines. It takes far less memory than a ranking, and more time for each layout. */
#ifndef MB_COUNT_WALKS_H
#define MB_COUNT_WALKS_H

#include "base/random.h"
#include "count/weights.h"

/* Both take the case of the weights. It is solvable, and has more than one safe cell. */

/* Sweeps with an x for which many walks are kept. As a rule that takes one sweep, and a few for
 * dense cases. Seeded streams depend on the x that it finds. */
minebase_status mb_walks_prepare(mb_weights *weights, mb_case c, mb_work *work, mb_error *error);

/* Any winning layout, each exactly as likely whatever x is, with no click. Returns the number of
 * walks that it took. */
uint64_t mb_walks_draw(const mb_weights *weights, mb_case c, mb_random *random, mb_board *board);

#endif
