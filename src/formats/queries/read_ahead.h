/* Parses the rows in a reader's buffer on several threads. It handles only valid cases that the
 * caller accepts. At the first other row it stops, and leaves the rest to the reader. */
#ifndef MB_QUERIES_READ_AHEAD_H
#define MB_QUERIES_READ_AHEAD_H

#include <stdatomic.h>

#include "queries/query_reader.h"

enum { READ_AHEAD_SLICES = 16, CACHE_LINE_BYTES = 128 };

/* Consecutive lines for one thread to parse. */
typedef struct {
    _Alignas(CACHE_LINE_BYTES) query_reader reader; /* of those lines; it does not own them */
    size_t number;
    size_t thread; /* both are below READ_AHEAD_SLICES */

    /* The rows that have been accepted, from the slice's start: */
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

    /* Whether to accept the case that the slice's reader has just read. It runs on any thread. */
    bool (*accept)(void *context, read_slice *slice);

    /* May be NULL. It consumes the accepted rows of each valid slice, in order and on the caller's
     * thread, while the main reader is still on the line before them. */
    minebase_status (*take)(void *context, const read_slice *slice, mb_error *error);
    void *context;

    uint64_t bytes_read; /* by the input at the last run, so that a buffer is tried once */
    atomic_size_t threads_started;
    read_slice slices[READ_AHEAD_SLICES];
} read_ahead;

/* Call it after the reader has given a case. It advances the reader past as many buffered cases as
 * it can, and never reads more input. */
minebase_status read_ahead_run(read_ahead *ahead, mb_error *error);

void read_ahead_free(read_ahead *ahead);

#endif
