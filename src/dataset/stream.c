/* Joins a format and an output to the pipeline. */
#include "dataset/stream.h"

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
    if (d->progress)
        d->progress(d->context, unit + 1, s->units);
    return output_write(d->out, result, error);
}

minebase_status stream_run(const stream *s, mb_pipeline pipeline, mb_error *error)
{
    const dataset *const d = s->dataset;
    if (d->format->traits & FORMAT_SINGLE && s->doc.count == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "format %s holds one answer, and this shard has none", d->format->name);
    const size_t largest = item_bytes(s, (mb_shape){s->doc.max_rows, s->doc.max_cols});
    sink destination = {d, pipeline.units};
    pipeline.consumer = &destination;
    pipeline.consume = consume;
    pipeline.threads = d->threads;
    pipeline.bytes_per_result = MB_MAX(largest, UNIT_BYTES) * 2; /* buffers grow in steps */
    format_begin(d->format, &d->out->pending, &s->doc);
    return mb_pipeline_run(&pipeline, error);
}
