/* Writes one shard of numbered items to an output, in order, while threads make them. */
#ifndef MB_EXPORT_STREAM_H
#define MB_EXPORT_STREAM_H

#include "dataset/dataset.h"
#include "dataset/selection.h"
#include "io/output.h"
#include "os/pipeline.h"
#include "writers/format.h"

enum { MAX_SHARDS = 1000000000 };

typedef struct {
    mb_selection selection;
    uint64_t shard; /* from 1 */
    uint64_t shards;
    const format *format;
    document doc;
    output out;
    minebase_effort effort; /* its progress counts units of work, and must not cancel */

    /* stream_start sets these: the number of items in all shards, and this shard's range. */
    uint64_t total;
    uint64_t first;
    uint64_t end;
    uint64_t units; /* of work; stream_run sets it */
} stream;

/* Where a stream's items come from. */
typedef struct {
    /* Prepares for a selection that differs from the last only in its split, and counts its items.
     * An empty one is an error. */
    minebase_status (*select)(void *context, const mb_selection *chosen, uint64_t *items,
                              mb_error *error);

    /* Writes the stream's shard of that selection. */
    minebase_status (*write)(void *context, stream *s, mb_error *error);
    void *context;
} item_source;

/* Writes the shard of a dataset. `max_items_per_unit` limits a unit of work. It should be small for
 * costly items, so that threads can share even a short run. */
minebase_status stream_dataset(stream *s, const minebase_dataset *dataset,
                               uint64_t max_items_per_unit, mb_error *error);

/* The rest are its steps, for items that are not made one by one. */

void stream_start(stream *s, uint64_t total);

/* How many items of this shape make a unit of work. */
uint64_t stream_unit_items(const stream *s, mb_shape shape);

/* Appends the item at this index in the whole dataset. Its number counts within the shard. */
minebase_status stream_add(const stream *s, uint64_t index, const mb_item *it, mb_buffer *result,
                           mb_error *error);

/* Writes the file. The caller fills in the pipeline's units and its producing side. */
minebase_status stream_run(stream *s, mb_pipeline pipeline, mb_error *error);

#endif
