/* The construction for a click in the corner: an answer to any valid case, in constant time. */
#ifndef MB_SOLVER_CORNER_H
#define MB_SOLVER_CORNER_H

#include "game/entry.h"

void mb_construct(mb_case c, mb_entry *entry);

/* Fills block[mines] for every case of the shape. */
void mb_construct_shape(int rows, int cols, mb_entry *block);

/* minebase_construct for many cases. The benchmark compares minebase_lookup_many with it. */
minebase_status mb_construct_many(const mb_case *cases, size_t count, minebase_answer *answers);

#endif
