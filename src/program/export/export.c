/* Export counts the items of each shape first. That places the shard, and lets any thread find
 * the items of any unit. */
#include "export/export.h"

#include <stdlib.h>

/* Where a shape's items and units start. A last entry holds the totals. */
typedef struct {
    uint64_t item;
    uint64_t unit;
} start;

typedef struct {
    stream stream;
    mb_reader *table;
    case_kind only;
    mb_shape *shapes;
    start *starts;
    size_t shape_count;
} export_job;

static bool is_wanted(const export_job *job, mb_record record)
{
    return case_kind_has(job->only, mb_record_has_board(&record));
}

/* Only a choice by verdict needs to read the table. */
static minebase_status count_items(export_job *job, const selection *chosen, mb_section *held,
                                   mb_error *error)
{
    for (size_t i = 0; i < job->shape_count; i++) {
        const range mines = selection_mines(chosen, job->shapes[i]);
        int count = mines.high - mines.low + 1;
        if (job->only != CASES_ALL) {
            MB_TRY(mb_reader_read(job->table, job->shapes[i], held, error));
            for (int m = mines.low; m <= mines.high; m++)
                count -= !is_wanted(job, mb_section_record(held, job->shapes[i].cols, m));
        }
        job->starts[i + 1].item = job->starts[i].item + (uint64_t)count;
    }
    if (job->starts[job->shape_count].item == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the selection is empty: it has no %s case",
                       case_kind_names[job->only]);
    return MINEBASE_OK;
}

/* The first item of shape i, moved into the shard. */
static uint64_t first_in_shard(const export_job *job, size_t i)
{
    return MB_MIN(MB_MAX(job->starts[i].item, job->stream.first), job->stream.end);
}

static void count_units(export_job *job)
{
    for (size_t i = 0; i < job->shape_count; i++) {
        const uint64_t items = first_in_shard(job, i + 1) - first_in_shard(job, i);
        const uint64_t each = stream_unit_items(&job->stream, job->shapes[i]);
        job->starts[i + 1].unit = job->starts[i].unit + (items + each - 1) / each;
    }
}

static int compare_unit(const void *unit, const void *entry)
{
    const start *const shape = entry;
    const uint64_t wanted = *(const uint64_t *)unit;
    return wanted < shape[0].unit ? -1 : wanted >= shape[1].unit;
}

static minebase_status produce(void *context, void *scratch, uint64_t unit, mb_buffer *result,
                               mb_error *error)
{
    const export_job *const job = context;
    const start *const at = bsearch(&unit, job->starts, job->shape_count, sizeof *at, compare_unit);
    const size_t i = (size_t)(at - job->starts);
    const mb_shape shape = job->shapes[i];
    const uint64_t each = stream_unit_items(&job->stream, shape);
    const uint64_t first = first_in_shard(job, i) + (unit - at->unit) * each;
    const uint64_t end = MB_MIN(first + each, first_in_shard(job, i + 1));

    mb_section *const held = scratch; /* consecutive units mostly share one */
    MB_TRY(mb_reader_read(job->table, shape, held, error));
    uint64_t index = job->only == CASES_ALL ? first : at->item;
    mb_case c = {shape.rows, shape.cols,
                 job->stream.dataset->selection.mines.low + (int)(index - at->item)};
    for (; index < end && mb_case_is_valid(c); c.mines++) {
        const mb_record record = mb_section_record(held, c.cols, c.mines);
        if (!is_wanted(job, record) || index++ < first)
            continue;
        minebase_answer answer;
        mb_answer_set(&answer, c, &record);
        item it = item_of_answer(&answer);
        MB_TRY(stream_add(&job->stream, index - 1, &it, result, error));
    }
    return MINEBASE_OK;
}

static minebase_status plan(export_job *job, dataset *d, mb_error *error)
{
    const selection *const chosen = &d->selection;
    MB_TRY(mb_reader_covers(job->table, (mb_shape){chosen->rows.high, chosen->cols.high}, error));
    MB_TRY(selection_shapes(chosen, &job->shapes, &job->shape_count, error));
    job->starts = calloc(job->shape_count + 1, sizeof *job->starts);
    mb_section *const held = calloc(1, sizeof *held);
    const minebase_status status =
        job->starts && held ? count_items(job, chosen, held, error) : MB_FAIL_MEMORY(error);
    free(held);
    MB_TRY(status);
    stream_init(&job->stream, d, job->starts[job->shape_count].item);
    count_units(job);
    return MINEBASE_OK;
}

minebase_status dataset_export(dataset *d, mb_reader *table, case_kind only, mb_error *error)
{
    export_job job = {.table = table, .only = only};
    minebase_status status = plan(&job, d, error);
    if (status == MINEBASE_OK) {
        const mb_pipeline pipeline = {.units = job.starts[job.shape_count].unit,
                                      .produce = produce,
                                      .producer = &job,
                                      .scratch_size = sizeof(mb_section)};
        status = stream_run(&job.stream, pipeline, error);
    }
    free(job.shapes);
    free(job.starts);
    return status;
}
