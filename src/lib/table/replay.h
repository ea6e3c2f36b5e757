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

/* Gets the result of one check, on the caller's thread. The checks go on for as long as it returns
 * MINEBASE_OK. */
typedef minebase_status mb_check_callback(void *context, minebase_status status, mb_error *error);

typedef struct {
    mb_reader *reader;
    int threads;
    uint64_t memory; /* for the threads */

    /* Called for each shape in order, once it is in the tally. A wrong answer is
     * MINEBASE_CHECK_FAILED. */
    mb_check_callback *on_checked;
    void *context;
} mb_replay;

/* Replays from the first shape that is not in the tally, until the tally has `end` shapes. */
minebase_status mb_replay_run(const mb_replay *replay, mb_tally *tally, uint64_t end,
                              mb_error *error);

#endif
