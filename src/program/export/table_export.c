/* Export first counts the items of each shape. From those counts it finds where the shard starts,
 * and any thread can find the items of any unit of work. */
#include "export/table_export.h"

#include <stdlib.h>

/* The indexes of a shape's first item and first unit. An extra last element has the totals. */
typedef struct shape_start {
    uint64_t item;
    uint64_t unit;
} start;

static bool is_wanted(const table_export *e, mb_entry entry)
{
    return mb_case_kind_has(e->only, mb_entry_has_board(&entry));
}

/* It reads the table only for --only. */
static minebase_status count_items(table_export *e, const mb_selection *chosen, mb_section *section,
                                   mb_error *error)
{
    for (size_t i = 0; i < e->shape_count; i++) {
        const mb_range mines = mb_selection_mines(chosen, e->shapes[i]);
        int count = mines.high - mines.low + 1;
        if (e->only != MB_CASES_ALL) {
            MB_TRY(mb_reader_read(e->table, e->shapes[i], section, error));
            for (int m = mines.low; m <= mines.high; m++)
                count -= !is_wanted(e, mb_section_entry(section, e->shapes[i].cols, m));
        }
        e->starts[i + 1].item = e->starts[i].item + (uint64_t)count;
    }
    if (e->starts[e->shape_count].item == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the selection is empty: it has no %s case",
                       mb_case_kind_names[e->only]);
    return MINEBASE_OK;
}

/* The first item of shape i, clamped to the shard's range. */
static uint64_t first_in_shard(const table_export *e, size_t i)
{
    return MB_MIN(MB_MAX(e->starts[i].item, e->stream->first), e->stream->end);
}

static void count_units(table_export *e)
{
    for (size_t i = 0; i < e->shape_count; i++) {
        const uint64_t items = first_in_shard(e, i + 1) - first_in_shard(e, i);
        const uint64_t each = stream_unit_items(e->stream, e->shapes[i]);
        e->starts[i + 1].unit = e->starts[i].unit + (items + each - 1) / each;
    }
}

/* For bsearch: whether the unit comes before, within or after those of a shape. */
static int compare_unit(const void *unit, const void *element)
{
    const start *const shape = element;
    const uint64_t wanted = *(const uint64_t *)unit;
    return wanted < shape[0].unit ? -1 : wanted >= shape[1].unit;
}

static minebase_status produce(void *context, void *scratch, uint64_t unit, mb_buffer *result,
                               mb_error *error)
{
    const table_export *const e = context;
    const start *const at = bsearch(&unit, e->starts, e->shape_count, sizeof *at, compare_unit);
    const size_t i = (size_t)(at - e->starts);
    const mb_shape shape = e->shapes[i];
    const uint64_t each = stream_unit_items(e->stream, shape);
    const uint64_t first = first_in_shard(e, i) + (unit - at->unit) * each;
    const uint64_t end = MB_MIN(first + each, first_in_shard(e, i + 1));

    mb_section *const section = scratch; /* cached, since consecutive units mostly share it */
    MB_TRY(mb_reader_read(e->table, shape, section, error));
    uint64_t index = e->only == MB_CASES_ALL ? first : at->item;
    mb_case c = {shape.rows, shape.cols, e->stream->selection.mines.low + (int)(index - at->item)};
    for (; index < end && mb_case_is_valid(c); c.mines++) {
        const mb_entry entry = mb_section_entry(section, c.cols, c.mines);
        if (!is_wanted(e, entry))
            continue;
        if (index >= first) {
            minebase_answer answer;
            mb_answer_set(&answer, c, &entry);
            mb_item it;
            mb_item_set_answer(&it, &answer);
            MB_TRY(stream_add(e->stream, index, &it, result, error));
        }
        index++;
    }
    return MINEBASE_OK;
}

void table_export_free(table_export *e)
{
    free(e->shapes);
    free(e->starts);
    *e = (table_export){.table = e->table, .only = e->only};
}

static minebase_status select_items(void *context, const mb_selection *chosen, uint64_t *items,
                                    mb_error *error)
{
    table_export *const e = context;
    table_export_free(e);
    MB_TRY(mb_reader_covers(e->table, (mb_shape){chosen->rows.high, chosen->cols.high}, error));
    MB_TRY(mb_selection_shapes(chosen, &e->shapes, &e->shape_count, error));
    e->starts = calloc(e->shape_count + 1, sizeof *e->starts);
    mb_section *const section = calloc(1, sizeof *section);
    const minebase_status status =
        e->starts && section ? count_items(e, chosen, section, error) : MB_FAIL_MEMORY(error);
    free(section);
    MB_TRY(status);
    *items = e->starts[e->shape_count].item;
    return MINEBASE_OK;
}

static minebase_status write_items(void *context, stream *s, mb_error *error)
{
    table_export *const e = context;
    e->stream = s;
    stream_start(s, e->starts[e->shape_count].item);
    count_units(e);
    const mb_pipeline pipeline = {.units = e->starts[e->shape_count].unit,
                                  .produce = produce,
                                  .producer = e,
                                  .scratch_size = sizeof(mb_section),
                                  .memory = output_reserve_memory(&s->out, MB_PIPELINE_BYTES)};
    return stream_run(s, pipeline, error);
}

item_source table_export_source(table_export *e)
{
    return (item_source){select_items, write_items, e};
}
