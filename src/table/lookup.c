/* The handle keeps each block that it has read until it is closed. A block never changes once its
 * place is published, so a warm lookup is two bounds checks and a copy. */
#include "table/lookup.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "answer/answer.h"
#include "os/pages.h"
#include "table/reader.h"

/* Where a shape's block is in the store. */
typedef struct {
    _Atomic uint32_t cases; /* 0 until the block is kept */
    uint32_t first;
} place;

struct minebase {
    mb_reader reader;

    /* The kept blocks lie side by side on huge pages, which saves a random lookup a walk of the
     * page tables. */
    mb_record *store;
    size_t capacity; /* in records */

    pthread_mutex_t lock; /* guards the next three, and publishing a block */
    uint32_t used;
    mb_record *spare;         /* the one block held past the cap */
    const place *spare_owner; /* or NULL */

    /* By rows and columns, whatever the table's size, so that one comparison with `cases` says
     * that a case is valid, in the table and kept. Random lookups wait on memory, and the fewer
     * instructions each takes, the more of them the processor overlaps. */
    place places[MINEBASE_MAX_SIDE + 1][MINEBASE_MAX_SIDE + 1];
};

minebase_status mb_table_open(const char *path, size_t cap, minebase **table, mb_error *error)
{
    *table = NULL;
    minebase *const handle = calloc(1, sizeof *handle);
    if (!handle)
        return MB_FAIL_MEMORY(error);
    handle->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    const minebase_status status = mb_reader_open(&handle->reader, path, error);
    if (status != MINEBASE_OK) {
        free(handle);
        return status;
    }
    handle->capacity =
        (size_t)MB_MIN(mb_case_count(handle->reader.largest), cap / sizeof(mb_record));
    handle->store = mb_pages_map(handle->capacity * sizeof(mb_record), MB_HUGE_PAGE);
    if (!handle->store) {
        minebase_close(handle);
        return MB_FAIL_MEMORY(error);
    }
    *table = handle;
    return MINEBASE_OK;
}

minebase_status minebase_open(const char *path, minebase **table)
{
    mb_error error;
    return mb_table_open(path, MB_KEPT_BYTES, table, &error);
}

void minebase_close(minebase *table)
{
    if (!table)
        return;
    mb_pages_unmap(table->store, table->capacity * sizeof(mb_record));
    free(table->spare);
    pthread_mutex_destroy(&table->lock);
    mb_reader_close(&table->reader);
    free(table);
}

int minebase_max_rows(const minebase *table)
{
    return table->reader.largest.rows;
}

int minebase_max_cols(const minebase *table)
{
    return table->reader.largest.cols;
}

static minebase_status read_and_keep(minebase *table, mb_shape shape, place *kept, mb_error *error)
{
    const uint32_t cases = (uint32_t)(shape.rows * shape.cols);
    MB_TRY(mb_reader_read(&table->reader, shape, table->store + table->used, error));
    kept->first = table->used;
    table->used += cases;
    atomic_store_explicit(&kept->cases, cases, memory_order_release);
    return MINEBASE_OK;
}

static minebase_status read_into_spare(minebase *table, mb_shape shape, const place *owner,
                                       mb_error *error)
{
    if (!table->spare && !(table->spare = malloc(mb_block_bytes(table->reader.largest))))
        return MB_FAIL_MEMORY(error);
    table->spare_owner = NULL;
    MB_TRY(mb_reader_read(&table->reader, shape, table->spare, error));
    table->spare_owner = owner;
    return MINEBASE_OK;
}

static minebase_status lookup_locked(minebase *table, mb_case c, minebase_answer *answer,
                                     mb_error *error)
{
    const mb_shape shape = {c.rows, c.cols};
    place *const kept = &table->places[c.rows][c.cols];
    if (kept->cases == 0 && table->spare_owner != kept) {
        if (table->used + (size_t)(c.rows * c.cols) <= table->capacity)
            MB_TRY(read_and_keep(table, shape, kept, error));
        else
            MB_TRY(read_into_spare(table, shape, kept, error));
    }
    const mb_record *const block = kept->cases != 0 ? table->store + kept->first : table->spare;
    mb_answer_set(answer, c, &block[c.mines]);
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
    const unsigned rows = (unsigned)c.rows;
    const unsigned cols = (unsigned)c.cols;
    const unsigned mines = (unsigned)c.mines;
    if (rows <= MINEBASE_MAX_SIDE && cols <= MINEBASE_MAX_SIDE) {
        const place *const kept = &table->places[rows][cols];
        if (mines < atomic_load_explicit(&kept->cases, memory_order_acquire)) {
            mb_answer_set(answer, c, &table->store[kept->first + mines]);
            return MINEBASE_OK;
        }
    }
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
