/* Reading a row takes far longer than answering it, so threads share the rows that a reader has
 * buffered. They take only valid cases, and leave the rest to the reader from any other row on. */
#ifndef MB_APPEND_READ_AHEAD_H
#define MB_APPEND_READ_AHEAD_H

#include "append/row_writer.h"

enum { READ_AHEAD_SLICES = 16 };

/* Some lines for one thread. It shares no cache line with the next slice. */
typedef struct {
    _Alignas(128) query_reader reader; /* of those lines, whose bytes it does not own */
    row_batch batch;                   /* the valid cases at their start */

    /* What the batch covers: */
    size_t bytes;
    uint64_t lines;
} read_slice;

/* A zeroed one is ready, once the caller has set the first four. */
typedef struct {
    query_reader *reader;
    unsigned fields;
    minebase_status (*take)(void *context, row_batch *batch, mb_error *error);
    void *context;

    int processors;
    uint64_t bytes_read; /* by the input, at the last try */
    read_slice slices[READ_AHEAD_SLICES];
} read_ahead;

/* Moves a reader that has given a case past more of them, if it can, without waiting for its input.
 * `take` gets those rows in order, on the caller's thread. */
minebase_status read_ahead_run(read_ahead *ahead, mb_error *error);

void read_ahead_free(read_ahead *ahead);

#endif
