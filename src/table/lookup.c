/* The handle keeps each block that it has read until it is closed. A block never changes once its
 * pointer is published, so a warm lookup is two loads and a copy. */
#include "table/lookup.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/pages.h"
#include "core/answer.h"
#include "table/reader.h"

struct minebase {
    _Atomic(mb_record *) *blocks; /* by shape; NULL until read */
    mb_reader reader;

    /* The kept blocks lie side by side on huge pages, which saves a random lookup a walk of the
     * page tables. */
    mb_record *store;
    size_t capacity; /* in records */

    pthread_mutex_t lock; /* guards the next three, and publishing a block */
    size_t used;
    mb_record *spare; /* the one block held past the cap */
    int spare_index;  /* whose it is, or -1 */
};

minebase_status mb_table_open(const char *path, size_t cap, minebase **table, mb_error *error)
{
    *table = NULL;
    minebase *const handle = malloc(sizeof *handle);
    if (!handle)
        return MB_FAIL_MEMORY(error);
    *handle = (minebase){.lock = PTHREAD_MUTEX_INITIALIZER, .spare_index = -1};
    const minebase_status status = mb_reader_open(&handle->reader, path, error);
    if (status != MINEBASE_OK) {
        free(handle);
        return status;
    }
    handle->blocks = calloc((size_t)mb_shape_count(handle->reader.largest), sizeof *handle->blocks);
    handle->capacity =
        (size_t)MB_MIN(mb_case_count(handle->reader.largest), cap / sizeof(mb_record));
    handle->store = mb_pages_map(handle->capacity * sizeof(mb_record), MB_HUGE_PAGE);
    if (!handle->blocks || !handle->store) {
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
    free(table->blocks);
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

static int index_of(const minebase *table, mb_case c)
{
    return (c.rows - 1) * table->reader.largest.cols + c.cols - 1;
}

static minebase_status read_and_keep(minebase *table, mb_shape shape, int index, mb_error *error)
{
    mb_record *const block = table->store + table->used;
    MB_TRY(mb_reader_read(&table->reader, shape, block, error));
    table->used += (size_t)(shape.rows * shape.cols);
    atomic_store_explicit(&table->blocks[index], block, memory_order_release);
    return MINEBASE_OK;
}

static minebase_status read_into_spare(minebase *table, mb_shape shape, int index, mb_error *error)
{
    if (!table->spare && !(table->spare = malloc(mb_block_bytes(table->reader.largest))))
        return MB_FAIL_MEMORY(error);
    table->spare_index = -1;
    MB_TRY(mb_reader_read(&table->reader, shape, table->spare, error));
    table->spare_index = index;
    return MINEBASE_OK;
}

static minebase_status lookup_locked(minebase *table, mb_case c, minebase_answer *answer,
                                     mb_error *error)
{
    const mb_shape shape = {c.rows, c.cols};
    const int index = index_of(table, c);
    if (!table->blocks[index] && table->spare_index != index) {
        if (table->used + (size_t)(c.rows * c.cols) <= table->capacity)
            MB_TRY(read_and_keep(table, shape, index, error));
        else
            MB_TRY(read_into_spare(table, shape, index, error));
    }
    const mb_record *const kept = table->blocks[index];
    mb_answer_set(answer, c, &(kept ? kept : table->spare)[c.mines]);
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
    const mb_shape largest = table->reader.largest;
    if ((unsigned)c.rows - 1 < (unsigned)largest.rows &&
        (unsigned)c.cols - 1 < (unsigned)largest.cols &&
        (unsigned)c.mines < (unsigned)(c.rows * c.cols)) {
        const mb_record *const block =
            atomic_load_explicit(&table->blocks[index_of(table, c)], memory_order_acquire);
        if (block) {
            mb_answer_set(answer, c, &block[c.mines]);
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
