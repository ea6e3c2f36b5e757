/* Threads share the rows that a reader has buffered. They take only valid cases that the caller
 * accepts, and leave the rest to the reader from any other row on. */
#ifndef MB_QUERIES_READ_AHEAD_H
#define MB_QUERIES_READ_AHEAD_H

#include <stdatomic.h>

#include "queries/query_reader.h"

enum { READ_AHEAD_SLICES = 16, CACHE_LINE_BYTES = 128 };

/* Some lines for one thread. */
typedef struct {
    _Alignas(CACHE_LINE_BYTES) query_reader reader; /* of those lines; it does not own them */
    size_t number;
    size_t thread; /* both are below READ_AHEAD_SLICES */

    /* The rows at their start that have been accepted: */
    size_t bytes;
    uint64_t lines;
    uint64_t cases;
    case_sums sums;
} read_slice;

/* A zeroed one is ready, once the caller has set the first six. */
typedef struct {
    query_reader *reader;
    int threads;     /* 0 for all processors */
    uint64_t memory; /* as for a pipeline */

    /* Is offered the case that the slice's reader has just read, on any thread. */
    bool (*accept)(void *context, read_slice *slice);

    /* May be NULL. It gets each slice whose accepted rows count, in order and on the caller's
     * thread, while the reader is still on the line before them. */
    minebase_status (*take)(void *context, const read_slice *slice, mb_error *error);
    void *context;

    uint64_t bytes_read; /* by the input, at the last try */
    atomic_size_t threads_at_work;
    read_slice slices[READ_AHEAD_SLICES];
} read_ahead;

/* Moves a reader that has given a case past more of them, if it can, without waiting for its
 * input. */
minebase_status read_ahead_run(read_ahead *ahead, mb_error *error);

void read_ahead_free(read_ahead *ahead);

#endif
