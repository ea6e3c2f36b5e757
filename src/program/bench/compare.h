/* The comparisons that the verdict rests on. */
#ifndef MB_BENCH_COMPARE_H
#define MB_BENCH_COMPARE_H

#include "bench/measure.h"

/* Compares the table with each rival in each use, as far as the plan has their paths. It reorders
 * the harness's queries. */
minebase_status bench_compare_paths(bench_harness *harness, bench_workload workload,
                                    bench_results *results, mb_error *error);

/* Compares stored counts with computing them, if the table has any. */
minebase_status bench_compare_counts(const bench_sources *sources, bench_results *results,
                                     mb_error *error);

#endif
