/* What all datasets share: one shard of numbered items, written by threads, in order. */
#ifndef MB_EXPORT_STREAM_H
#define MB_EXPORT_STREAM_H

#include "export/selection.h"
#include "io/output.h"
#include "os/pipeline.h"
#include "writers/format.h"

/* What to write, and where. */
typedef struct {
    selection selection;
    const format *format;
    output *out;
    minebase_effort effort; /* its progress counts units of work, and must not cancel */

    uint64_t total; /* the results: how many items there are, and how many in this shard */
    uint64_t items;
} dataset;

typedef struct {
    const dataset *dataset;
    document doc;
    uint64_t first; /* the shard's items, counted from 0 in the whole */
    uint64_t end;
} stream;

/* Finds the shard's part of `total` items, and tells the dataset. */
void stream_init(stream *s, dataset *d, uint64_t total);

/* How many items of this shape make a unit of work. */
uint64_t stream_unit_items(const stream *s, mb_shape shape);

/* Appends the item whose place in the whole is `index`, numbering it within the shard. */
minebase_status stream_add(const stream *s, uint64_t index, item *it, mb_buffer *result,
                           mb_error *error);

/* Writes the file. The caller fills in the pipeline's units and its producing side. */
minebase_status stream_run(const stream *s, mb_pipeline pipeline, mb_error *error);

/* Makes each item from its place in the whole, and from nothing else. */
typedef struct {
    minebase_status (*append)(const void *job, void *scratch, uint64_t index, mb_buffer *result,
                              mb_error *error);
    const void *job;
    uint64_t most_in_unit; /* fewer for costly items, so that threads can share a short run */

    /* As in mb_pipeline. */
    size_t scratch_size;
    void (*free_scratch)(void *scratch);
    size_t bytes_per_thread;
} item_maker;

/* stream_run for such items. */
minebase_status stream_run_items(const stream *s, const item_maker *maker, mb_error *error);

#endif
