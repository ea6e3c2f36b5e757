/* The handle keeps each section that it has read until it is closed. Nothing changes once it is
 * published, so a warm lookup takes no lock: three bounds checks, a choice of slice, and a copy. */
#include "table/lookup.h"

#include <stdlib.h>

#include "answer/answer.h"
#include "os/pages.h"

/* What is kept. It lies together on huge pages, which saves a random lookup a walk of the page
 * tables. A lookup first reads `rows`, and then a slicing's last end: each is 0 until it is
 * published, with all that it guards. */
typedef struct {
    unsigned rows;
    unsigned cols;
    mb_slicing *shapes;
    mb_record *pools; /* the slices' shifts count from here */
} store;

struct minebase {
    store kept;
    mb_reader reader;
    size_t capacity; /* of the pools, in records */

    pthread_mutex_t lock; /* guards what follows, and publishing */
    bool has_answered;
    uint32_t used;
    mb_section last; /* that was read */
};

#define READ_PUBLISHED(field) __atomic_load_n(&(field), __ATOMIC_ACQUIRE)
#define PUBLISH(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELEASE)

minebase_status mb_table_open(const char *path, size_t cap, minebase **table, mb_error *error)
{
    *table = NULL;
    minebase *const handle = malloc(sizeof *handle);
    if (!handle)
        return MB_FAIL_MEMORY(error);
    memset(handle, 0, offsetof(minebase, last.shapes));
    handle->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    const minebase_status status = mb_reader_open(&handle->reader, path, error);
    if (status != MINEBASE_OK) {
        free(handle);
        return status;
    }
    handle->kept.cols = (unsigned)handle->reader.largest.cols;
    handle->capacity = (size_t)MB_MIN(handle->reader.size.actual, cap) / sizeof(mb_record);
    *table = handle;
    return MINEBASE_OK;
}

minebase_status minebase_open(const char *path, minebase **table)
{
    mb_error error;
    return mb_table_open(path, MB_KEPT_BYTES, table, &error);
}

static size_t store_bytes(const minebase *table)
{
    return (size_t)mb_shape_count(table->reader.largest) * sizeof(mb_slicing) +
           table->capacity * sizeof(mb_record);
}

void minebase_close(minebase *table)
{
    if (!table)
        return;
    mb_pages_unmap(table->kept.shapes, store_bytes(table));
    pthread_mutex_destroy(&table->lock);
    mb_reader_close(&table->reader);
    free(table);
}

const mb_reader *mb_table_file(const minebase *table)
{
    return &table->reader;
}

int minebase_max_rows(const minebase *table)
{
    return table->reader.largest.rows;
}

int minebase_max_cols(const minebase *table)
{
    return table->reader.largest.cols;
}

static bool reserve_store(minebase *table)
{
    store *const kept = &table->kept;
    if (kept->shapes)
        return true;
    kept->shapes = mb_pages_map(store_bytes(table));
    if (!kept->shapes)
        return false;
    kept->pools = (mb_record *)(kept->shapes + mb_shape_count(table->reader.largest));
    PUBLISH(kept->rows, (unsigned)table->reader.largest.rows);
    return true;
}

/* Without room it does nothing, and the section is read again when it is needed. */
static void keep_last_section(minebase *table)
{
    const mb_section *const section = &table->last;
    if (section->pool_size > table->capacity - table->used || !reserve_store(table))
        return;
    memcpy(table->kept.pools + table->used, section->pool, section->pool_size * sizeof(mb_record));
    mb_slicing *const family = table->kept.shapes + (size_t)(section->rows - 1) * table->kept.cols;
    for (int cols = section->narrowest; cols <= section->widest; cols++) {
        for (int i = 0; i < MB_SLICES; i++) {
            const mb_slice *const from = &section->shapes[cols].slices[i];
            mb_slice *const to = &family[cols - 1].slices[i];
            to->shift = from->shift + table->used;
            memcpy(to->cuts, from->cuts, sizeof to->cuts);
            PUBLISH(to->end, from->end);
        }
    }
    table->used += section->pool_size;
}

/* NULL unless the case is valid, in the table and kept. */
MB_INLINE const mb_slice *find_slice(const store *kept, mb_case c)
{
    const unsigned row = (unsigned)c.rows - 1;
    const unsigned col = (unsigned)c.cols - 1;
    if (row >= READ_PUBLISHED(kept->rows) || col >= kept->cols)
        return NULL;
    const mb_slicing *const shape = &kept->shapes[row * kept->cols + col];
    if ((unsigned)c.mines >= READ_PUBLISHED(shape->slices[MB_SLICES - 1].end))
        return NULL;
    return mb_slicing_find(shape, (uint32_t)c.mines);
}

MB_INLINE const mb_record *pooled_record(const store *kept, const mb_slice *slice, mb_case c)
{
    return &kept->pools[slice->shift + (uint32_t)c.mines];
}

MB_INLINE bool lookup_warm(const store *kept, mb_case c, minebase_answer *answer)
{
    const mb_slice *const slice = find_slice(kept, c);
    if (!slice)
        return false;
    mb_slice_cut(slice, pooled_record(kept, slice, c), answer->record);
    mb_answer_set_case(answer, c);
    return true;
}

static minebase_status lookup_locked(minebase *table, mb_case c, minebase_answer *answer,
                                     mb_error *error)
{
    if (lookup_warm(&table->kept, c, answer))
        return MINEBASE_OK; /* another thread was first */
    MB_TRY(mb_reader_read(&table->reader, (mb_shape){c.rows, c.cols}, &table->last, error));
    const mb_record record = mb_section_record(&table->last, c.cols, c.mines);
    mb_answer_set(answer, c, &record);
    /* A handle that is opened for one lookup reserves no room for the whole table. */
    if (table->has_answered)
        keep_last_section(table);
    table->has_answered = true;
    return MINEBASE_OK;
}

/* Out of line, so that the warm path needs no stack frame. `error` may be NULL. */
static MB_NOINLINE minebase_status lookup_cold(minebase *table, int rows, int cols, int mines,
                                               minebase_answer *answer, mb_error *error)
{
    const mb_case c = {rows, cols, mines};
    mb_error unwanted;
    error = error ? error : &unwanted;
    MB_TRY(mb_case_validate(c, error));
    MB_TRY(mb_reader_covers(&table->reader, (mb_shape){rows, cols}, error));
    pthread_mutex_lock(&table->lock);
    const minebase_status status = lookup_locked(table, c, answer, error);
    pthread_mutex_unlock(&table->lock);
    return status;
}

MB_INLINE minebase_status lookup(minebase *table, mb_case c, minebase_answer *answer,
                                 mb_error *error)
{
    if (lookup_warm(&table->kept, c, answer))
        return MINEBASE_OK;
    return lookup_cold(table, c.rows, c.cols, c.mines, answer, error);
}

minebase_status mb_table_lookup(minebase *table, mb_case c, minebase_answer *answer,
                                mb_error *error)
{
    return lookup(table, c, answer, error);
}

minebase_status minebase_lookup(minebase *table, int rows, int cols, int mines,
                                minebase_answer *answer)
{
    return lookup(table, (mb_case){rows, cols, mines}, answer, NULL);
}

minebase_status mb_table_lookup_many(minebase *table, const mb_case *cases, size_t count,
                                     minebase_answer *answers, size_t *done, mb_error *error)
{
    for (*done = 0; *done < count; ++*done)
        MB_TRY(lookup(table, cases[*done], &answers[*done], error));
    return MINEBASE_OK;
}

minebase_status minebase_lookup_many(minebase *table, const minebase_case *cases, size_t count,
                                     minebase_answer *answers, size_t *done)
{
    return mb_table_lookup_many(table, cases, count, answers, done, NULL);
}
