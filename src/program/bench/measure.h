/* Times one row of the benchmark. */
#ifndef MB_BENCH_MEASURE_H
#define MB_BENCH_MEASURE_H

#include "bench/paths.h"

/* A zeroed rig can be freed. */
typedef struct {
    const bench_sources *sources;
    bench_query *queries; /* the workload */
    bench_query *chosen;  /* the part of it that a slow path is timed on */
    size_t count;
    bench_worker *workers;
    int threads;
} bench_rig;

minebase_status bench_rig_init(bench_rig *rig, const bench_sources *sources, const bench_plan *plan,
                               mb_error *error);
void bench_rig_free(bench_rig *rig);

/* Checks the path's results against another path's, and finds how many queries fill a repeat. */
minebase_status bench_prepare_row(bench_rig *rig, bench_row *row, mb_error *error);

/* Warms up, then fills in row->ns[repeat]. */
minebase_status bench_time_row(bench_rig *rig, bench_row *row, int repeat, mb_error *error);

#endif
