/* Joins a format and an output to the pipeline. */
#include "export/stream.h"

/* A unit is small enough to stay in a processor's cache until it is written. */
enum { UNIT_BYTES = 1 << 17, ITEM_OVERHEAD = 64 };

/* The items in the first k shards. */
static uint64_t items_before(uint64_t total, uint64_t k, uint64_t shards)
{
    return total / shards * k + total % shards * k / shards; /* total * k / shards could overflow */
}

void stream_start(stream *s, uint64_t total)
{
    s->total = total;
    s->first = items_before(total, s->shard - 1, s->shards);
    s->end = items_before(total, s->shard, s->shards);
    s->doc.several = true;
    s->doc.colour = output_wants_colour(&s->out);
    s->doc.count = s->end - s->first;
    s->doc.largest = (mb_shape){s->selection.rows.high, s->selection.cols.high};
}

static size_t item_bytes(const stream *s, mb_shape shape)
{
    if (s->format->traits & FORMAT_PADDED)
        shape = s->doc.largest;
    return ITEM_OVERHEAD + s->format->bytes_per_cell * (size_t)(shape.rows * (shape.cols + 2));
}

uint64_t stream_unit_items(const stream *s, mb_shape shape)
{
    return MB_MAX(UNIT_BYTES / item_bytes(s, shape), 1);
}

minebase_status stream_add(const stream *s, uint64_t index, const mb_item *it, mb_buffer *result,
                           mb_error *error)
{
    return format_write(s->format, result, &s->doc, index - s->first + 1, it, error);
}

static minebase_status consume(void *context, uint64_t unit, const mb_buffer *result,
                               mb_error *error)
{
    stream *const s = context;
    s->effort.progress(s->effort.context, unit + 1, s->units);
    return output_write(&s->out, result, error);
}

minebase_status stream_run(stream *s, mb_pipeline pipeline, mb_error *error)
{
    if (s->format->traits & FORMAT_SINGLE && s->doc.count == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "format %s holds one answer, and %s none",
                       s->format->name, s->total > 0 ? "this shard has" : "there is");
    s->units = pipeline.units;
    pipeline.consumer = s;
    pipeline.consume = consume;
    pipeline.threads = s->effort.threads;
    pipeline.bytes_per_result =
        MB_MAX(item_bytes(s, s->doc.largest), UNIT_BYTES) * 2; /* buffers grow in steps */
    format_begin(s->format, &s->out.pending, &s->doc);
    return mb_pipeline_run(&pipeline, error);
}

typedef struct {
    const stream *stream;
    const minebase_dataset *dataset;
    uint64_t unit_items;
} source;

static minebase_status produce(void *context, void *workspace, uint64_t unit, mb_buffer *result,
                               mb_error *error)
{
    const source *const from = context;
    const uint64_t first = from->stream->first + unit * from->unit_items;
    const uint64_t end = MB_MIN(first + from->unit_items, from->stream->end);
    for (uint64_t index = first; index < end; index++) {
        mb_item it;
        MB_TRY(from->dataset->kind->make(from->dataset, workspace, index, &it, error));
        MB_TRY(stream_add(from->stream, index, &it, result, error));
    }
    return MINEBASE_OK;
}

minebase_status stream_dataset(stream *s, const minebase_dataset *dataset,
                               uint64_t max_items_per_unit, mb_error *error)
{
    stream_start(s, dataset->count);
    source from = {s, dataset, MB_MIN(stream_unit_items(s, s->doc.largest), max_items_per_unit)};
    const mb_pipeline pipeline = {
        .units = (s->doc.count + from.unit_items - 1) / from.unit_items,
        .produce = produce,
        .producer = &from,
        .scratch_size = dataset->kind->workspace_size,
        .free_scratch = dataset->kind->free_workspace,
        .memory = output_reserve_memory(&s->out, dataset->spare_bytes),
        .bytes_per_thread = dataset->workspace_growth,
    };
    return stream_run(s, pipeline, error);
}
