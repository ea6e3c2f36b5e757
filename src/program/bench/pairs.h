/* Compares the speed of two sides in many short pairs of timings. A burst of other work on the
 * machine spoils a few pairs and no more, so the median of the pairs' ratios holds. */
#ifndef MB_BENCH_PAIRS_H
#define MB_BENCH_PAIRS_H

#include "bench/statistics.h"
#include "minebase.h"

enum { BENCH_PAIRS = 101 };

typedef enum { SIDE_OURS, SIDE_RIVAL, SIDES } bench_side;

/* Answers `count` queries from `first` on, and adds a checksum of the results to *sum. */
typedef minebase_status bench_side_function(void *context, bench_side side, size_t first,
                                            size_t count, uint64_t *sum);

/* Set the first four members, and zero the rest. */
typedef struct {
    bench_side_function *answer;
    void *context;
    size_t queries;   /* they are taken in turn, and the first follows the last */
    size_t max_piece; /* the most queries in one timing or warm-up */

    bool differ; /* the sides' checksums */
    size_t next; /* query */
    size_t count;
    double fastest[SIDES]; /* seconds a query */
    double ns[SIDES][BENCH_PAIRS];
} bench_pairs;

typedef struct {
    bench_summary ratio; /* above 1, our side is the faster; with its 95% interval */
    double ns[SIDES];    /* the median time a query */
} bench_outcome;

/* Times one more pair. It fails as a side does, or with MINEBASE_CHECK_FAILED if they differ. */
minebase_status bench_add_pair(bench_pairs *pairs);

/* Of at least one pair. */
bench_outcome bench_outcome_of(const bench_pairs *pairs);

/* For the programs of `make bench`. Times all the pairs, and prints each side's times as a line. */
minebase_status bench_print_pairs(bench_pairs *pairs);

#endif
