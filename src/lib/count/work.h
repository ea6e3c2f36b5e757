/* A long job's threads, memory and progress. Work is measured in rough nanoseconds of
 * one thread. */
#ifndef MB_COUNT_WORK_H
#define MB_COUNT_WORK_H

#include "game/case.h"

/* The memory of the program itself, with what rounding up to huge pages adds. */
enum { MB_PROGRAM_BYTES = 8 * 1000 * 1000 };

typedef struct {
    minebase_effort effort; /* with the defaults filled in */
    uint64_t done;
    uint64_t total;
} mb_work;

minebase_status mb_check_threads(int threads, mb_error *error);

minebase_status mb_work_start(mb_work *work, minebase_effort effort, mb_error *error);

/* MINEBASE_TOO_LARGE if the job, such as "counting", needs more for this case than it may use. */
minebase_status mb_work_check_memory(const mb_work *work, const char *job, mb_case c,
                                     uint64_t needed, mb_error *error);

/* How many of the job's threads are worth starting for this much work. */
static inline int mb_work_threads(const mb_work *work, uint64_t amount)
{
    enum { WORTH_A_THREAD = 200 * 1000 };
    return (int)MB_MIN(amount / WORTH_A_THREAD, (uint64_t)work->effort.threads);
}

static inline minebase_status mb_work_advance(mb_work *work, uint64_t amount, mb_error *error)
{
    work->done += amount;
    work->total = MB_MAX(work->total, work->done);
    if (work->effort.progress &&
        !work->effort.progress(work->effort.context, work->done, work->total))
        return MB_FAIL(error, MINEBASE_CANCELLED, "stopped before the counts were finished");
    return MINEBASE_OK;
}

#endif
