/* A unit is one shape, so that the work is even and can stop soon. Each thread keeps the last
 * section that it read. */
#include "table/replay.h"

#include "os/pipeline.h"
#include "verify/check.h"

typedef struct {
    const mb_replay *replay;
    uint64_t first_shape;
    mb_tally *tally;
} job;

typedef struct {
    mb_checker checker;
    mb_section section;
    mb_record block[MB_MAX_CELLS];
} workspace;

typedef struct {
    minebase_status status;
    uint32_t impossible;
    mb_error error;
} finding;

static mb_shape shape_of(const job *j, uint64_t unit)
{
    return mb_shape_at(j->replay->reader->largest, j->first_shape + unit);
}

static minebase_status check(mb_reader *reader, workspace *work, mb_shape shape, finding *found)
{
    found->impossible = 0;
    MB_TRY(mb_reader_read(reader, shape, &work->section, &found->error));
    found->impossible = mb_section_expand(&work->section, shape.cols, work->block);
    return mb_check_shape(&work->checker, shape.rows, shape.cols, work->block, &found->error);
}

static minebase_status produce(void *context, void *scratch, uint64_t unit, mb_buffer *result,
                               mb_error *error)
{
    const job *const j = context;
    finding *const found = (void *)mb_buffer_extend(result, sizeof *found);
    if (!found)
        return MB_FAIL_MEMORY(error);
    found->status = check(j->replay->reader, scratch, shape_of(j, unit), found);
    return MINEBASE_OK;
}

static minebase_status consume(void *context, uint64_t unit, const mb_buffer *result,
                               mb_error *error)
{
    const job *const j = context;
    const finding *const found = (const void *)result->data;
    mb_tally_add(j->tally, shape_of(j, unit), found->impossible);
    if (found->status != MINEBASE_OK)
        *error = found->error;
    return j->replay->hear(j->replay->context, found->status, error);
}

static void free_workspace(void *scratch)
{
    mb_checker_free(&((workspace *)scratch)->checker);
}

minebase_status mb_replay_run(const mb_replay *replay, mb_tally *tally, uint64_t end,
                              mb_error *error)
{
    const mb_shape largest = replay->reader->largest;
    job j = {replay, tally->shapes, tally};
    const mb_pipeline shapes = {
        .units = end - j.first_shape,
        .produce = produce,
        .producer = &j,
        .consume = consume,
        .consumer = &j,
        .scratch_size = sizeof(workspace),
        .free_scratch = free_workspace,
        .threads = replay->threads,
        .bytes_per_thread = mb_checker_bytes(largest.rows, largest.cols),
        .bytes_per_result = sizeof(finding),
    };
    return mb_pipeline_run(&shapes, error);
}
