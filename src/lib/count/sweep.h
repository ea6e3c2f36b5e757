/* Counts the layouts that the automaton accepts, by their number of mines, modulo one number. */
#ifndef MB_COUNT_SWEEP_H
#define MB_COUNT_SWEEP_H

#include "count/automaton.h"
#include "count/grid.h"
#include "count/sums.h"

/* Called after each row, on the caller's thread. The polynomial counts the layouts of the grid cut
 * off at that height, and is exact within the grid's limits on mines and safe cells. */
typedef void mb_row_callback(void *context, int height, const mb_slots *slots,
                             mb_polynomial counts);

uint64_t mb_sweep_bytes(const mb_grid *grid);
uint64_t mb_sweep_work(const mb_grid *grid);

/* `memory` has mb_sweep_bytes, of any content, aligned to a cache line. It fails only if it is
 * cancelled. */
minebase_status mb_sweep(const mb_automaton *automaton, const mb_grid *grid, mb_residue modulus,
                         void *memory, mb_row_callback *on_row, void *context, mb_work *work,
                         mb_error *error);

#endif
