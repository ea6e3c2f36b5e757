/* How the programs of `make bench` report to scripts/bench. */
#ifndef TESTS_SPEED_PRINT_PAIRS_H
#define TESTS_SPEED_PRINT_PAIRS_H

#include <stdio.h>

#include "base/error.h"
#include "bench/pairs.h"

/* Times all the pairs, and prints each side's times as a line. */
static inline minebase_status print_pairs(bench_pairs *pairs)
{
    while (pairs->count < BENCH_PAIRS)
        MB_TRY(bench_add_pair(pairs));
    for (bench_side side = 0; side < SIDES; side++)
        for (size_t i = 0; i < BENCH_PAIRS; i++)
            printf("%.3f%c", pairs->ns[side][i], i + 1 < BENCH_PAIRS ? ' ' : '\n');
    return MINEBASE_OK;
}

#endif
