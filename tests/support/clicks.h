/* Every pair of case and click, for the unit tests and for make exhaustive. */
#ifndef TESTS_CLICKS_H
#define TESTS_CLICKS_H

#include "answer/solve.h"

typedef struct {
    uint64_t pairs;
    uint64_t impossible;
} click_totals;

/* Plays or proves every case of the shape from each of its cells, and adds to the totals. */
minebase_status check_clicks(mb_prover *prover, mb_shape shape, click_totals *totals,
                             mb_error *error);

#endif
