/* What the paths answer from, set up before any of them is timed. */
#ifndef MB_BENCH_SOURCES_H
#define MB_BENCH_SOURCES_H

#include "bench/workload.h"

/* A zeroed one is closed. */
typedef struct {
    const char *path;
    minebase *table; /* with every shape loaded */
    mb_shape largest;
    mb_database view;
    sqlite3_stmt *select_board;
    mb_database baseline; /* one row per case */
    sqlite3_stmt *select_entry;
    mb_entry *flat;         /* every entry, in the table's order */
    uint32_t *flat_starts;  /* the index of each shape's first entry there */
    mb_buffer file_queries; /* of bench_query */
} bench_sources;

/* Opens what the plan's paths need, and notes in the results what loading and generating cost.
 * Close it even on failure. */
minebase_status bench_sources_open(bench_sources *sources, bench_results *results, mb_error *error);
void bench_sources_close(bench_sources *sources);

/* A workload's `count` queries, in a new array of `capacity`. NULL if out of memory. */
bench_query *bench_new_queries(const bench_sources *sources, bench_workload workload, uint64_t seed,
                               size_t count, size_t capacity);

/* Reads the flat array into the last-level cache, as steady use would. A pair's own warm-up is too
 * short for that. */
void bench_touch_flat_array(const bench_sources *sources);

/* $TMPDIR, or /tmp. */
const char *bench_temporary_folder(void);

static inline int bench_shape_index(mb_case c, mb_shape largest)
{
    return (c.rows - 1) * largest.cols + c.cols - 1;
}

/* The baseline's integer key. It rises in the table's order, and is as small as possible. */
static inline int64_t bench_key(mb_case c, mb_shape largest)
{
    return (int64_t)bench_shape_index(c, largest) * mb_shape_count(largest) + c.mines;
}

static inline minebase_status bench_look_up(minebase *table, mb_case c, minebase_answer *answer,
                                            mb_error *error)
{
    return minebase_lookup_explained(table, c.rows, c.cols, c.mines, answer, error->message,
                                     sizeof error->message);
}

#endif
