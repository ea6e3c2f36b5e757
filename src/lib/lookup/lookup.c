/* The public calls on an open table. The handle caches each section that it reads, until it is
 * closed. On a miss, it reads the file under a lock. */
#include "lookup/lookup.h"

#include <stdlib.h>

#include "answer/answer.h"
#include "answer/published.h"
#include "lookup/cache.h"
#include "lookup/count_cache.h"

struct minebase {
    mb_cache cache;
    mb_reader reader;

    pthread_mutex_t lock; /* guards what follows, and additions to `cache` */
    mb_count_cache counts;
    bool has_answered;
    mb_section last; /* the section that was read last */
};

void mb_table_limit_cache(minebase *table, size_t bytes)
{
    table->cache =
        mb_cache_new(table->reader.largest, (size_t)MB_MIN(table->reader.size.actual, bytes));
}

minebase_status minebase_open_explained(const char *path, minebase **table, char *message,
                                        size_t size)
{
    mb_error error;
    minebase *const handle = malloc(sizeof *handle);
    const minebase_status status =
        handle ? mb_reader_open(&handle->reader, path, &error) : MB_FAIL_MEMORY(&error);
    *table = status == MINEBASE_OK ? handle : NULL;
    if (status == MINEBASE_OK) {
        handle->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
        handle->counts = (mb_count_cache){0};
        handle->has_answered = false;
        handle->last.rows = 0; /* empty; zeroing all of it would take longer than opening */
        mb_table_limit_cache(handle, MB_CACHE_BYTES);
    } else {
        free(handle);
    }
    return mb_copy_message(status, &error, message, size);
}

minebase_status minebase_open(const char *path, minebase **table)
{
    return minebase_open_explained(path, table, NULL, 0);
}

void minebase_close(minebase *table)
{
    if (!table)
        return;
    mb_cache_free(&table->cache);
    mb_count_cache_free(&table->counts);
    pthread_mutex_destroy(&table->lock);
    mb_reader_close(&table->reader);
    free(table);
}

mb_reader *mb_table_file(minebase *table)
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

static minebase_status describe(mb_reader *reader, minebase_info **info, mb_error *error)
{
    int width = 0;
    MB_TRY(mb_reader_check_size(reader, error));
    MB_TRY(mb_counts_width(reader, &width, error));
    *info = malloc(sizeof **info);
    if (!*info)
        return MB_FAIL_MEMORY(error);
    **info = (minebase_info){
        .format_version = reader->format->version,
        .max_rows = reader->largest.rows,
        .max_cols = reader->largest.cols,
        .cases = mb_case_count(reader->largest),
        .impossible = reader->impossible,
        .bytes = reader->size.actual,
        .can_hold_counts = reader->format->has_counts,
        .counts_width = width,
        .counts = mb_counted_cases(reader->largest, width),
    };
    return MINEBASE_OK;
}

minebase_status minebase_describe(minebase *table, minebase_info **info, char *message, size_t size)
{
    mb_error error;
    *info = NULL;
    pthread_mutex_lock(&table->lock);
    const minebase_status status = describe(&table->reader, info, &error);
    pthread_mutex_unlock(&table->lock);
    return mb_copy_message(status, &error, message, size);
}

static minebase_status lookup_locked(minebase *table, mb_case c, minebase_answer *answer,
                                     mb_error *error)
{
    if (mb_cache_lookup(&table->cache, c, answer))
        return MINEBASE_OK; /* another thread has just cached it */
    MB_TRY(mb_reader_read(&table->reader, (mb_shape){c.rows, c.cols}, &table->last, error));
    const mb_entry entry = mb_section_entry(&table->last, c.cols, c.mines);
    mb_answer_set(answer, c, &entry);
    /* The first lookup caches nothing, so a handle that is opened for just one maps no cache. */
    if (table->has_answered)
        mb_cache_add(&table->cache, &table->last);
    table->has_answered = true;
    return MINEBASE_OK;
}

/* Out of line, so that a cache hit needs no stack frame. `error` may be NULL. */
static MB_COLD minebase_status lookup_on_miss(minebase *table, int rows, int cols, int mines,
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
    if (mb_cache_lookup(&table->cache, c, answer))
        return MINEBASE_OK;
    return lookup_on_miss(table, c.rows, c.cols, c.mines, answer, error);
}

minebase_status minebase_lookup(minebase *table, int rows, int cols, int mines,
                                minebase_answer *answer)
{
    return lookup(table, (mb_case){rows, cols, mines}, answer, NULL);
}

minebase_status minebase_lookup_explained(minebase *table, int rows, int cols, int mines,
                                          minebase_answer *answer, char *message, size_t size)
{
    mb_error error;
    return mb_copy_message(lookup(table, (mb_case){rows, cols, mines}, answer, &error), &error,
                           message, size);
}

minebase_status minebase_lookup_many(minebase *table, const minebase_case *cases, size_t count,
                                     minebase_answer *answers, size_t *done)
{
    minebase_status status = MINEBASE_OK;
    size_t at = 0;
    while (at < count && status == MINEBASE_OK) {
#ifdef __x86_64__
        if (count - at >= MB_VECTOR && MB_BEST_ISA == MB_ISA_AVX2)
            at += mb_cache_lookup_avx2(&table->cache, cases + at, count - at, answers + at);
#endif
        /* Then up to eight one at a time: they include a miss, or are the last few. */
        for (const size_t end = MB_MIN(at + MB_VECTOR, count); at < end && status == MINEBASE_OK;) {
            status = lookup(table, cases[at], &answers[at], NULL);
            at += status == MINEBASE_OK;
        }
    }
    *done = at;
    return status;
}

static minebase_status look_up_count(minebase *table, mb_case c, char wins[MINEBASE_MAX_COUNT_TEXT],
                                     mb_error *error)
{
    MB_TRY(mb_case_validate(c, error));
    const char *cached = NULL;
    pthread_mutex_lock(&table->lock);
    const minebase_status status =
        mb_count_cache_lookup(&table->counts, &table->reader, c, &cached, error);
    if (status == MINEBASE_OK)
        memcpy(wins, cached, strlen(cached) + 1);
    pthread_mutex_unlock(&table->lock);
    if (status == MINEBASE_NOT_IN_TABLE && mb_published_wins(c).length > 0)
        mb_error_set(error,
                     "%s has no counts for %dx%d; minebase_count, or in Python minebase.count, "
                     "gives this one at once",
                     table->reader.db.path, c.rows, c.cols);
    return status;
}

minebase_status minebase_lookup_count_explained(minebase *table, int rows, int cols, int mines,
                                                char wins[MINEBASE_MAX_COUNT_TEXT], char *message,
                                                size_t size)
{
    mb_error error;
    return mb_copy_message(look_up_count(table, (mb_case){rows, cols, mines}, wins, &error), &error,
                           message, size);
}

minebase_status minebase_lookup_count(minebase *table, int rows, int cols, int mines,
                                      char wins[MINEBASE_MAX_COUNT_TEXT])
{
    return minebase_lookup_count_explained(table, rows, cols, mines, wins, NULL, 0);
}
