/* The ways to answer a query, each driven by the same loop. */
#ifndef MB_BENCH_PATHS_H
#define MB_BENCH_PATHS_H

#include "bench/sources.h"
#include "bench/workload.h"
#include "verify/proof.h"

enum { BENCH_BATCH = 256 };

/* One thread's state. Zero it and set `sources`; free its prover. */
typedef struct {
    const bench_sources *sources;
    mb_prover prover;
    mb_error error;
    char text[MINEBASE_MAX_TEXT];
} bench_worker;

/* Some queries, and how to answer them. */
typedef struct {
    bench_path path;
    bench_output output;
    bench_mode mode;
    const bench_query *queries;
    size_t count;
} bench_pass;

/* Folds a whole entry into a checksum, in as few instructions as possible. */
MB_INLINE uint64_t bench_fold_entry(const minebase_answer *answer)
{
    uint32_t head;
    uint16_t tail;
    memcpy(&head, answer->entry, sizeof head);
    memcpy(&tail, answer->entry + sizeof head, sizeof tail);
    return head + tail;
}

/* Answers the queries, and adds a few bytes of each result to *sum so that none can be skipped.
 * The sum depends only on the queries and the output. A failure is in worker->error. */
minebase_status bench_answer(bench_worker *worker, const bench_pass *pass, uint64_t *sum);

/* The CRC-32 of every byte of every result, which is too slow to time. For at most a batch. */
minebase_status bench_checksum(bench_worker *worker, const bench_pass *pass, uint32_t *checksum);

#endif
