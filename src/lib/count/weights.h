/* The weights that steer random walks through the automaton. A layout with k mines weighs x^k, and
 * a state weighs at least as much as all the ways to finish from it. Unlike a ranking, this keeps
 * one small number for each cell and state, whatever the number of mines. */
#ifndef MB_COUNT_WEIGHTS_H
#define MB_COUNT_WEIGHTS_H

#include "count/automaton.h"
#include "count/big.h"
#include "count/grid.h"

/* An unsigned floating-point number: 5 bits of exponent, then the fraction. Seeded streams depend
 * on this format. */
typedef uint16_t mb_weight;

enum {
    MB_FRACTION_BITS = 11,
    MB_WEIGHT_BITS = 41, /* no stored weight exceeds 2^41 */
    MB_X_BITS = 14,      /* x is fixed-point, with this many bits of fraction */
    MB_X_ONE = 1 << MB_X_BITS,
    MB_MAX_X = 16 * MB_X_ONE,
};

MB_INLINE uint64_t mb_weight_value(mb_weight weight)
{
    const int exponent = MB_MAX(weight >> MB_FRACTION_BITS, 1) - 1;
    return (uint64_t)(weight - (exponent << MB_FRACTION_BITS)) << exponent;
}

/* For every state before a cell, the values of the weights satisfy
 *
 *     weight << shifts[cell]  >=  MB_X_ONE * its safe successor's  +  x * its mine successor's
 *
 * After the last cell, a state that accepts weighs 2^MB_WEIGHT_BITS, and any other nothing.
 * A zeroed set may be freed. Between sweeps, any number of threads may read it. */
typedef struct {
    mb_grid grid;
    uint8_t givens[MB_MAX_COUNT_CELLS]; /* none is a mine */
    const mb_automaton *automaton;
    uint32_t x; /* from 1 to MB_MAX_X */
    uint8_t shifts[MB_MAX_COUNT_CELLS];
    mb_weight start; /* the start state's, before the first cell */
    mb_weight *rows; /* one for each cell, and two for the sweep's own use */
    size_t row_size;
} mb_weights;

/* For each state before a cell, the weight of its safe successor. A walk needs no other, and can
 * fetch this one together with the state's edges. */
MB_INLINE mb_weight *mb_weights_if_safe(const mb_weights *weights, int cell)
{
    return weights->rows + (size_t)cell * weights->row_size;
}

/* The peak memory of the weights, their automaton included, and the work of one sweep. */
uint64_t mb_weights_bytes(const mb_grid *grid);
uint64_t mb_weights_work(const mb_grid *grid);

/* Allocates the weights for a case with a click, which may be NULL, and adds its automaton to the
 * set. That must outlive the weights. Free them even on failure. */
minebase_status mb_weights_init(mb_weights *weights, mb_case c, const mb_cell *click,
                                mb_automata *automata, mb_work *work, mb_error *error);
void mb_weights_free(mb_weights *weights);

/* Computes all weights for this x. It fails only if it is cancelled. */
minebase_status mb_weights_sweep(mb_weights *weights, uint32_t x, mb_work *work, mb_error *error);

#endif
