/* Times one row of the benchmark. */
#ifndef MB_BENCH_MEASURE_H
#define MB_BENCH_MEASURE_H

#include "bench/paths.h"

/* A zeroed harness can be freed. */
typedef struct {
    const bench_sources *sources;
    bench_query *queries; /* the workload */
    bench_query *chosen;  /* the part of it that a slow path is timed on */
    size_t count;
    bench_worker *workers;
    int threads;
} bench_harness;

minebase_status bench_harness_init(bench_harness *harness, const bench_sources *sources,
                                   const bench_plan *plan, mb_error *error);
void bench_harness_free(bench_harness *harness);

/* Checks a path's results against another path's: every byte of the first batch, which gives the
 * checksum, and a few bytes of the others. */
minebase_status bench_check_pass(bench_harness *harness, bench_pass pass, uint32_t *checksum,
                                 mb_error *error);

/* Checks the table's answer to every query, unless the table is too large to do that quickly. The
 * other checks take samples, which depend on the clock. */
minebase_status bench_check_table(bench_harness *harness, mb_error *error);

/* Checks the row's path, and finds how many queries fill a repeat. */
minebase_status bench_prepare_row(bench_harness *harness, bench_row *row, mb_error *error);

/* Warms up, then fills in row->ns[repeat]. */
minebase_status bench_time_row(bench_harness *harness, bench_row *row, int repeat, mb_error *error);

#endif
