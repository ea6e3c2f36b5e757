/* The three kinds of measurement. Each adds to the results. */
#ifndef MB_BENCH_COMPARE_H
#define MB_BENCH_COMPARE_H

#include "bench/sources.h"

/* The plan's paths on one workload: the table against each rival in each use, and the rows. */
minebase_status bench_compare_paths(const bench_sources *sources, bench_workload workload,
                                    bench_results *results, mb_error *error);

/* Stored counts against computing them, if the table has any. */
minebase_status bench_compare_counts(const bench_sources *sources, bench_results *results,
                                     mb_error *error);

/* The plan's solver against `minebase lookup`. If the solver is at fault, it fails with
 * MINEBASE_CHECK_FAILED and leaves a report in results->solver.faults. */
minebase_status bench_compare_solver(const bench_sources *sources, bench_results *results,
                                     mb_error *error);

#endif
