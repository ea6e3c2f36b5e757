/* What export and sample share: one shard of numbered items, written by threads, in order. */
#ifndef MB_DATASET_STREAM_H
#define MB_DATASET_STREAM_H

#include "dataset/selection.h"
#include "os/output.h"
#include "os/pipeline.h"
#include "writers/format.h"

/* What to write, and where. */
typedef struct {
    selection selection;
    const format *format;
    output *out;
    int threads;                 /* 0 for all processors */
    minebase_progress *progress; /* may be NULL; it counts units of work, and cannot cancel */
    void *context;

    uint64_t items; /* the result: how many this shard has */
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

#endif
