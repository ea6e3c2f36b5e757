/* Reads stored shapes back, plays every board and proves every Impossible, on the pipeline. */
#ifndef MB_TABLE_REPLAY_H
#define MB_TABLE_REPLAY_H

#include "table/reader.h"

/* The totals of a table's first shapes. */
typedef struct {
    uint64_t shapes;
    uint64_t cases;
    uint32_t impossible;
} mb_tally;

static inline void mb_tally_add(mb_tally *tally, mb_shape shape, uint32_t impossible)
{
    tally->shapes++;
    tally->cases += (uint64_t)(shape.rows * shape.cols);
    tally->impossible += impossible;
}

typedef struct {
    mb_reader *reader;
    int threads;
    uint64_t memory; /* for them */

    /* Told in order, on the caller's thread, how each shape fared, once it is in the tally. A wrong
     * answer is MINEBASE_CHECK_FAILED. The replay goes on for as long as this succeeds. */
    minebase_status (*hear)(void *context, minebase_status status, mb_error *error);
    void *context;
} mb_replay;

/* From the first shape that is not in the tally, until it has `end` shapes. */
minebase_status mb_replay_run(const mb_replay *replay, mb_tally *tally, uint64_t end,
                              mb_error *error);

#endif
