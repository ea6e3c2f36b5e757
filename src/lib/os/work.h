/* A long job's threads, memory and progress. Work is in rough nanoseconds of one thread. */
#ifndef MB_OS_WORK_H
#define MB_OS_WORK_H

#include "game/case.h"
#include "os/pipeline.h"

/* The memory of the program itself, with one thread and its buffers. */
enum { MB_PROGRAM_BYTES = 8 * 1000 * 1000 };

typedef struct {
    minebase_effort effort; /* with the defaults filled in */
    uint64_t spare;         /* memory for more threads; 0 if no limit has been checked */
    uint64_t done;
    uint64_t total;
} mb_work;

minebase_status mb_check_threads(int threads, mb_error *error);

minebase_status mb_work_start(mb_work *work, minebase_effort effort, mb_error *error);

/* The memory left for more threads. It is at least 1, because 0 means a pipeline's default. */
static inline uint64_t mb_spare_bytes(uint64_t limit, uint64_t needed)
{
    return limit > needed ? limit - needed : 1;
}

/* The memory for the pipeline of a job that does no counting. A limit of 0 means no limit. */
static inline uint64_t mb_pipeline_bytes(uint64_t limit)
{
    return limit > 0 ? MB_MIN(mb_spare_bytes(limit, MB_PROGRAM_BYTES), MB_PIPELINE_BYTES)
                     : MB_PIPELINE_BYTES;
}

/* MINEBASE_TOO_LARGE if `needed` exceeds the limit; `job`, such as "counting", and the case go in
 * the message. Otherwise it sets work->spare to the rest. */
minebase_status mb_work_check_memory(mb_work *work, const char *job, mb_case c, uint64_t needed,
                                     mb_error *error);

/* How many of the job's threads are worth starting for this much work. */
static inline int mb_work_threads(const mb_work *work, uint64_t amount)
{
    enum { MIN_WORK_PER_THREAD = 200 * 1000 };
    const uint64_t worth = MB_MIN(amount / MIN_WORK_PER_THREAD, (uint64_t)work->effort.threads);
    return (int)(work->spare > 0 ? MB_MIN(worth, 1 + work->spare / MB_THREAD_BYTES) : worth);
}

/* Reports progress. MINEBASE_CANCELLED if the callback says to stop. */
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
