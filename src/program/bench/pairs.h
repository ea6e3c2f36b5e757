/* The benchmark's one timer. It compares two sides in many short pairs of timings. A burst of other
 * work on the machine spoils a few pairs and no more, so the median of the pairs' ratios holds. */
#ifndef MB_BENCH_PAIRS_H
#define MB_BENCH_PAIRS_H

#include "bench/statistics.h"
#include "minebase.h"

enum { BENCH_PAIRS = 101 };

typedef enum { SIDE_OURS, SIDE_RIVAL, SIDES } bench_side;

/* Some queries, for one side to answer on one thread. */
typedef struct {
    bench_side side;
    size_t thread; /* from 0 */
    size_t first;
    size_t count;
} bench_piece;

/* Answers them, and adds a checksum of the results to *sum. */
typedef minebase_status bench_side_function(void *context, bench_piece piece, uint64_t *sum);

/* Set the first four members, perhaps the next two, and zero the rest. */
typedef struct {
    bench_side_function *answer;
    void *context;
    size_t queries;   /* they are taken in turn, and the first follows the last */
    size_t max_piece; /* the most queries in one timing or warm-up */
    int threads;      /* that share each piece, if more than one */
    bool skips_warm_up;

    bool differ;  /* the sides' checksums */
    size_t next;  /* query */
    size_t piece; /* the queries in the last timing */
    size_t count;
    double fastest[SIDES]; /* seconds a query */
    double ns[SIDES][BENCH_PAIRS];
} bench_pairs;

typedef struct {
    bench_summary ratio;     /* above 1, our side is the faster; with its 95% interval */
    bench_summary ns[SIDES]; /* the time a query, with its quartiles */
} bench_outcome;

/* Times one more pair. It fails as a side does, or with MINEBASE_CHECK_FAILED if they differ. */
minebase_status bench_add_pair(bench_pairs *pairs);

/* Of at least one pair. */
bench_outcome bench_outcome_of(const bench_pairs *pairs);

#endif
