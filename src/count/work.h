/* A long job's threads and progress. Work is measured in rough nanoseconds of one thread. */
#ifndef MB_COUNT_WORK_H
#define MB_COUNT_WORK_H

#include "base/error.h"

typedef struct {
    minebase_effort effort; /* with the defaults filled in */
    uint64_t done;
    uint64_t total;
} mb_work;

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
