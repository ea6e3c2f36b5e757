/* Bounds the counts with one sweep in floating point, which has a single number per state. That
 * costs little compared with the modular sweeps that a tight bound saves. */
#include "count/bound.h"

#include <math.h>
#include <stdlib.h>

#include "count/big.h"

enum { WORK_PER_STATE = 2, RESCALE_BITS = 400 };

#define RESCALE_ABOVE 0x1p900
#define ROUNDING_MARGIN 1.001 /* far more than some thousands of additions can lose */

int mb_layout_bits(const mb_grid *grid)
{
    const int cells = mb_grid_cells(grid);
    mb_binomial layouts = {0};
    return mb_big_bits(mb_binomial_of(&layouts, cells,
                                      MB_MIN(MB_MIN(grid->max_mines, grid->max_safe), cells / 2)));
}

uint64_t mb_winning_bits_work(const mb_grid *grid)
{
    return (uint64_t)mb_grid_cells(grid) * mb_largest_layer(grid->width).states * WORK_PER_STATE;
}

static void step(const mb_automaton *a, int layer, unsigned given, const double *later,
                 double *totals)
{
    const double if_safe = given & MB_GIVEN_MINE ? 0 : 1;
    const double if_mine = given & MB_GIVEN_SAFE ? 0 : 1;
    const mb_edges *const edges = a->edges[layer];
    for (uint32_t state = 0; state < a->states[layer]; state++)
        totals[state] = if_safe * later[edges[state].safe] + if_mine * later[edges[state].mine];
}

/* Scales the totals down before they can overflow. It rounds up, so that they remain upper bounds.
 * Returns the power of two that it divided by. */
static int rescale(double *totals, uint32_t states)
{
    double most = 0;
    for (uint32_t state = 0; state < states; state++)
        most = MB_MAX(most, totals[state]);
    if (most < RESCALE_ABOVE)
        return 0;
    for (uint32_t state = 0; state < states; state++)
        totals[state] = ceil(ldexp(totals[state], -RESCALE_BITS));
    return RESCALE_BITS;
}

static minebase_status sweep_totals(const mb_automaton *a, const mb_grid *grid, double *later,
                                    double *totals, mb_work *work, int *bits, mb_error *error)
{
    for (uint32_t state = 0; state < a->states[0]; state++)
        later[state] = a->accepts[state];
    int scale = 0;
    for (int cell = 0; cell < mb_grid_cells(grid); cell++) {
        const int layer = mb_layer_of_cell(grid, cell);
        step(a, layer, grid->givens[cell], later, totals);
        if (layer == 0) {
            int exponent = 0;
            frexp(totals[MB_START_STATE] * ROUNDING_MARGIN, &exponent);
            *bits = MB_MAX(*bits, scale + exponent);
            scale += rescale(totals, a->states[0]);
        }
        double *const spare = later;
        later = totals;
        totals = spare;
        MB_TRY(mb_work_advance(work, (uint64_t)mb_largest_layer(a->width).states * WORK_PER_STATE,
                               error));
    }
    return MINEBASE_OK;
}

minebase_status mb_winning_bits(const mb_automaton *automaton, const mb_grid *grid, mb_work *work,
                                int *bits, mb_error *error)
{
    const size_t states = mb_largest_layer(grid->width).states;
    double *const totals = calloc(2 * states, sizeof *totals);
    *bits = 0;
    const minebase_status status =
        totals ? sweep_totals(automaton, grid, totals, totals + states, work, bits, error)
               : MB_FAIL_MEMORY(error);
    free(totals);
    return status;
}
