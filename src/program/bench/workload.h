/* The queries that every path is given. */
#ifndef MB_BENCH_WORKLOAD_H
#define MB_BENCH_WORKLOAD_H

#include "base/buffer.h"
#include "bench/bench.h"
#include "table/reader.h"

/* Small, so that reading the queries disturbs the caches little. */
typedef struct {
    uint8_t rows;
    uint8_t cols;
    uint16_t mines;
} bench_query;

static inline mb_case bench_case_of(bench_query query)
{
    return (mb_case){query.rows, query.cols, query.mines};
}

/* For any workload but the file. */
void bench_make_queries(bench_workload workload, mb_shape largest, uint64_t seed,
                        bench_query *queries, size_t count);

/* Shuffles `count` queries, and fills the array up to `capacity` with random draws from them. */
void bench_draw_queries(uint64_t seed, bench_query *queries, size_t count, size_t capacity);

/* A processor learns to predict the branches of a short sequence that is repeated. So a workload of
 * fewer queries is extended to the default count, by random draws unless it is sequential. */
enum { BENCH_FEW_QUERIES = 100 * 1000 };

static inline size_t bench_mixed_count(size_t count)
{
    return count < BENCH_FEW_QUERIES ? BENCH_DEFAULT_QUERIES : count;
}

/* Prepares a workload for being timed in short pieces, and extends it to bench_mixed_count. */
void bench_mix_queries(bench_workload workload, uint64_t seed, bench_query *queries, size_t count);

/* Appends the file's first cases, `most` at most. It must have one, and none beyond the table. */
minebase_status bench_read_queries(const char *path, const mb_reader *table, size_t most,
                                   mb_buffer *queries, mb_error *error);

/* The case after this one in a table's order. After the last case comes the first. */
mb_case bench_next_case(mb_case c, mb_shape largest);

#endif
