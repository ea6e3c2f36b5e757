/* The queries that every path is given. */
#ifndef MB_BENCH_WORKLOAD_H
#define MB_BENCH_WORKLOAD_H

#include "bench/bench.h"

/* Small, so that reading the queries disturbs the caches little. */
typedef struct {
    uint8_t rows;
    uint8_t cols;
    uint16_t mines;
} bench_query;

void bench_make_queries(bench_workload workload, mb_shape largest, uint64_t seed,
                        bench_query *queries, size_t count);

/* The case after this one in a table's order; the first follows the last. */
mb_case bench_next_case(mb_case c, mb_shape largest);

#endif
