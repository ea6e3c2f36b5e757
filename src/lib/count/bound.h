/* How large the counts of a grid can be, and so how many moduli they need. */
#ifndef MB_COUNT_BOUND_H
#define MB_COUNT_BOUND_H

#include "count/automaton.h"
#include "count/grid.h"

/* The bits of the most layouts, winning or not, that a case within the grid has. */
int mb_layout_bits(const mb_grid *grid);

/* The bits of the winning layouts of every mine count together, or one more. */
minebase_status mb_winning_bits(const mb_automaton *automaton, const mb_grid *grid, mb_work *work,
                                int *bits, mb_error *error);

uint64_t mb_winning_bits_work(const mb_grid *grid);

#endif
