/* The benchmark's one timer. It compares two sides in many short pairs of timings. A burst of other
 * work on the machine spoils only a few pairs, so it barely moves the median of their ratios. */
#ifndef MB_BENCH_PAIRS_H
#define MB_BENCH_PAIRS_H

#include "bench/statistics.h"
#include "minebase.h"

enum { BENCH_PAIRS = 101 };

typedef enum { SIDE_OURS, SIDE_RIVAL, SIDES } bench_side;

/* A range of the queries, for one side to answer on one thread. */
typedef struct {
    bench_side side;
    size_t thread; /* from 0 */
    size_t first;
    size_t count;
} bench_piece;

/* Answers them, and adds a checksum of the results to *sum. */
typedef minebase_status bench_side_callback(void *context, bench_piece piece, uint64_t *sum);

/* Set the first four members, perhaps the next two, and zero the rest. */
typedef struct {
    bench_side_callback *answer;
    void *context;
    size_t queries;   /* how many there are; pieces wrap around at the end */
    size_t max_piece; /* the most queries in one timing or warm-up */
    int threads;      /* that share each piece, if more than one */
    bool skips_warm_up;

    bool differ;                   /* the sides' checksums did not match */
    size_t next;                   /* the first query of the next piece */
    size_t piece;                  /* the number of queries in the last timing */
    size_t count;                  /* of the pairs so far */
    double fastest[SIDES];         /* the best time so far, in seconds per query */
    double ns[SIDES][BENCH_PAIRS]; /* per query */
} bench_pairs;

typedef struct {
    bench_summary ratio;     /* above 1, our side is the faster; with its 95% interval */
    bench_summary ns[SIDES]; /* the time per query, with its quartiles */
} bench_outcome;

/* Times one more pair. It fails as a side does, or with MINEBASE_CHECK_FAILED if they differ. */
minebase_status bench_add_pair(bench_pairs *pairs);

/* For slow sides: true until there are seven pairs, and then until the deadline or BENCH_PAIRS. */
bool bench_wants_pair(const bench_pairs *pairs, double deadline);

/* It needs at least one pair. */
bench_outcome bench_outcome_of(const bench_pairs *pairs);

#endif
