/* Numbered units of work, produced on any thread and consumed in order on the caller's, with a
 * bounded number in flight. What the consumer sees does not depend on the number of threads. */
#ifndef MB_OS_PIPELINE_H
#define MB_OS_PIPELINE_H

#include "base/buffer.h"
#include "base/error.h"
#include "os/parallel.h"

enum { MB_PIPELINE_BYTES = 40 << 20 };

typedef struct {
    uint64_t units;

    /* Appends a unit's result to an empty buffer. Several calls run at once, each with its thread's
     * own `scratch`: scratch_size bytes that start zeroed and last for the run. */
    minebase_status (*produce)(void *producer, void *scratch, uint64_t unit, mb_buffer *result,
                               mb_error *error);
    void *producer;
    size_t scratch_size;
    void (*free_scratch)(void *scratch); /* releases what a scratch points to; may be NULL */

    minebase_status (*consume)(void *consumer, uint64_t unit, const mb_buffer *result,
                               mb_error *error);
    void *consumer;

    /* At most this many threads, the caller's included; 0 for all processors. Fewer are used if
     * the two estimates say that they would need more than `memory` together. */
    int threads;
    uint64_t memory; /* 0 for MB_PIPELINE_BYTES */
    size_t bytes_per_thread;
    size_t bytes_per_result;
} mb_pipeline;

/* Stops at the first failure in the order of the units. */
minebase_status mb_pipeline_run(const mb_pipeline *pipeline, mb_error *error);

#endif
