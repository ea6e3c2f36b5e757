/* The defaults and checks of a job's threads and memory. */
#include "os/work.h"

#include "base/humanize.h"

minebase_status mb_check_threads(int threads, mb_error *error)
{
    if (threads < 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the number of threads cannot be negative");
    return MINEBASE_OK;
}

minebase_status mb_work_start(mb_work *work, minebase_effort effort, mb_error *error)
{
    MB_TRY(mb_check_threads(effort.threads, error));
    effort.threads = effort.threads > 0 ? effort.threads : mb_processors();
    effort.memory = effort.memory > 0 ? effort.memory : mb_available_memory();
    *work = (mb_work){.effort = effort};
    return MINEBASE_OK;
}

minebase_status mb_work_check_memory(mb_work *work, const char *job, mb_case c, uint64_t needed,
                                     mb_error *error)
{
    work->spare = mb_spare_bytes(work->effort.memory, needed);
    if (needed <= work->effort.memory)
        return MINEBASE_OK;
    return MB_FAIL(error, MINEBASE_TOO_LARGE, "%s %dx%d needs %s of memory, and the limit is %s",
                   job, c.rows, c.cols, mb_bytes_needed(needed).text,
                   mb_bytes(work->effort.memory).text);
}
