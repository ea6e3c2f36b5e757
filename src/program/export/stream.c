/* Joins a format and an output to the pipeline. */
#include "export/stream.h"

/* A unit is small enough to stay in a processor's cache until it is written. */
enum { UNIT_BYTES = 1 << 17, ITEM_OVERHEAD = 64 };

void stream_init(stream *s, dataset *d, uint64_t total)
{
    const selection *const chosen = &d->selection;
    *s = (stream){
        .dataset = d,
        .first = shard_boundary(total, chosen->shard - 1, chosen->shards),
        .end = shard_boundary(total, chosen->shard, chosen->shards),
    };
    d->total = total;
    d->items = s->end - s->first;
    s->doc = (document){
        .several = true,
        .colour = output_wants_colour(d->out),
        .count = d->items,
        .max_rows = chosen->rows.high,
        .max_cols = chosen->cols.high,
    };
}

static size_t item_bytes(const stream *s, mb_shape shape)
{
    const format *const f = s->dataset->format;
    if (f->traits & FORMAT_PADDED)
        shape = (mb_shape){s->doc.max_rows, s->doc.max_cols};
    return ITEM_OVERHEAD + f->bytes_per_cell * (size_t)(shape.rows * (shape.cols + 2));
}

uint64_t stream_unit_items(const stream *s, mb_shape shape)
{
    return MB_MAX(UNIT_BYTES / item_bytes(s, shape), 1);
}

minebase_status stream_add(const stream *s, uint64_t index, item *it, mb_buffer *result,
                           mb_error *error)
{
    it->number = index - s->first + 1;
    return format_write(s->dataset->format, result, &s->doc, it, error);
}

typedef struct {
    const dataset *dataset;
    uint64_t units;
} sink;

static minebase_status consume(void *context, uint64_t unit, const mb_buffer *result,
                               mb_error *error)
{
    const sink *const s = context;
    const dataset *const d = s->dataset;
    if (d->effort.progress)
        d->effort.progress(d->effort.context, unit + 1, s->units);
    return output_write(d->out, result, error);
}

minebase_status stream_run(const stream *s, mb_pipeline pipeline, mb_error *error)
{
    const dataset *const d = s->dataset;
    if (d->format->traits & FORMAT_SINGLE && s->doc.count == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "format %s holds one answer, and %s none",
                       d->format->name, d->total > 0 ? "this shard has" : "there is");
    const size_t largest = item_bytes(s, (mb_shape){s->doc.max_rows, s->doc.max_cols});
    sink destination = {d, pipeline.units};
    pipeline.consumer = &destination;
    pipeline.consume = consume;
    pipeline.threads = d->effort.threads;
    pipeline.bytes_per_result = MB_MAX(largest, UNIT_BYTES) * 2; /* buffers grow in steps */
    format_begin(d->format, &d->out->pending, &s->doc);
    return mb_pipeline_run(&pipeline, error);
}

typedef struct {
    const stream *stream;
    const item_maker *maker;
    uint64_t unit_items;
} source;

static minebase_status produce(void *context, void *scratch, uint64_t unit, mb_buffer *result,
                               mb_error *error)
{
    const source *const from = context;
    const uint64_t first = from->stream->first + unit * from->unit_items;
    const uint64_t end = MB_MIN(first + from->unit_items, from->stream->end);
    for (uint64_t index = first; index < end; index++)
        MB_TRY(from->maker->append(from->maker->job, scratch, index, result, error));
    return MINEBASE_OK;
}

minebase_status stream_run_items(const stream *s, const item_maker *maker, mb_error *error)
{
    const uint64_t by_size = stream_unit_items(s, (mb_shape){s->doc.max_rows, s->doc.max_cols});
    source from = {s, maker, MB_MIN(by_size, maker->most_in_unit)};
    const mb_pipeline pipeline = {
        .units = (s->doc.count + from.unit_items - 1) / from.unit_items,
        .produce = produce,
        .producer = &from,
        .scratch_size = maker->scratch_size,
        .free_scratch = maker->free_scratch,
        .bytes_per_thread = maker->bytes_per_thread,
    };
    return stream_run(s, pipeline, error);
}
