/* In a large table, a unit of the pipeline is one shape, so that the work is even and can be
 * cancelled soon. Each thread then reads its own copy of a family. In a small table that reading
 * would be much of the work, so there a unit is a whole family. */
#include "table/replay.h"

#include "os/pipeline.h"
#include "verify/check.h"

enum { SMALL_CELLS = 64 * 64 };

typedef struct {
    const mb_replay *replay;
    uint64_t first_shape;
    uint64_t end_shape;
    uint64_t unit_shapes;
    mb_tally *tally;
} replayer;

typedef struct {
    mb_checker checker;
    mb_section section;
    mb_entry block[MB_MAX_CELLS];
} workspace;

typedef struct {
    minebase_status status;
    uint32_t impossible;
    mb_error error;
} shape_result;

static minebase_status check(mb_reader *reader, workspace *work, mb_shape shape,
                             shape_result *result)
{
    result->impossible = 0;
    MB_TRY(mb_reader_read(reader, shape, &work->section, &result->error));
    result->impossible = mb_section_expand(&work->section, shape.cols, work->block);
    return mb_check_shape(&work->checker, shape.rows, shape.cols, work->block, &result->error);
}

static minebase_status produce(void *context, void *scratch, uint64_t unit, mb_buffer *buffer,
                               mb_error *error)
{
    const replayer *const r = context;
    mb_reader *const reader = r->replay->reader;
    const uint64_t first = r->first_shape + unit * r->unit_shapes;
    const size_t count = (size_t)MB_MIN(r->unit_shapes, r->end_shape - first);
    shape_result *const results = (void *)mb_buffer_extend(buffer, count * sizeof *results);
    if (!results)
        return MB_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        results[i].status =
            check(reader, scratch, mb_shape_at(reader->largest, first + i), &results[i]);
    return MINEBASE_OK;
}

static minebase_status consume(void *context, MB_UNUSED uint64_t unit, const mb_buffer *buffer,
                               mb_error *error)
{
    const replayer *const r = context;
    const shape_result *const results = (const void *)buffer->data;
    for (size_t i = 0; i < buffer->size / sizeof *results; i++) {
        mb_tally_add(r->tally, mb_shape_at(r->replay->reader->largest, r->tally->shapes),
                     results[i].impossible);
        if (results[i].status != MINEBASE_OK)
            *error = results[i].error;
        MB_TRY(r->replay->on_checked(r->replay->context, results[i].status, error));
    }
    return MINEBASE_OK;
}

static void free_workspace(void *scratch)
{
    mb_checker_free(&((workspace *)scratch)->checker);
}

minebase_status mb_replay_run(const mb_replay *replay, mb_tally *tally, uint64_t end,
                              mb_error *error)
{
    const mb_shape largest = replay->reader->largest;
    const uint64_t unit_shapes = mb_cell_count(largest) <= SMALL_CELLS ? (uint64_t)largest.cols : 1;
    replayer r = {replay, tally->shapes, end, unit_shapes, tally};
    const mb_pipeline shapes = {
        .units = (end - r.first_shape + unit_shapes - 1) / unit_shapes,
        .produce = produce,
        .producer = &r,
        .consume = consume,
        .consumer = &r,
        .scratch_size = sizeof(workspace),
        .free_scratch = free_workspace,
        .threads = replay->threads,
        .memory = replay->memory,
        .bytes_per_thread = mb_checker_bytes(largest.rows, largest.cols),
        .bytes_per_result = unit_shapes * sizeof(shape_result),
    };
    return mb_pipeline_run(&shapes, error);
}
