/* A path is one small function. The loop is inlined around each, so that no path pays for an
 * indirect call and all pay the same for the loop. */
#include "bench/paths.h"

#include <stdio.h>
#include <zlib.h>

#include "answer/answer.h"
#include "answer/solve.h"
#include "solver/corner.h"

/* For OUTPUT_TEXT, the text is in the worker. */
typedef struct {
    minebase_answer answer;
    size_t length;
} result;

typedef minebase_status path_function(bench_worker *w, mb_case c, bench_output output, result *r);

MB_INLINE minebase_status finish_output(bench_worker *w, minebase_status status,
                                        bench_output output, result *r)
{
    if (status == MINEBASE_OK && output == OUTPUT_TEXT)
        r->length = minebase_text(&r->answer, w->text, sizeof w->text);
    return status;
}

MB_INLINE minebase_status construct(bench_worker *w, mb_case c, bench_output output, result *r)
{
    return finish_output(w, minebase_construct(c.rows, c.cols, c.mines, &r->answer), output, r);
}

/* The prover is reused, as a program that solves many cases would reuse it. */
MB_INLINE minebase_status construct_verify(bench_worker *w, mb_case c, bench_output output,
                                           result *r)
{
    return finish_output(w, mb_solve(&w->prover, c, &r->answer, &w->error), output, r);
}

MB_INLINE minebase_status table(bench_worker *w, mb_case c, bench_output output, result *r)
{
    minebase *const handle = w->sources->table;
    minebase_status status = minebase_lookup(handle, c.rows, c.cols, c.mines, &r->answer);
    if (status != MINEBASE_OK) /* again, for the message */
        status = bench_look_up(handle, c, &r->answer, &w->error);
    return finish_output(w, status, output, r);
}

static minebase_status table_cold(bench_worker *w, mb_case c, bench_output output, result *r)
{
    minebase *handle = NULL;
    MB_TRY(minebase_open_explained(w->sources->path, &handle, w->error.message,
                                   sizeof w->error.message));
    const minebase_status status = bench_look_up(handle, c, &r->answer, &w->error);
    minebase_close(handle);
    return finish_output(w, status, output, r);
}

static minebase_status step_to_row(bench_worker *w, const mb_database *db, sqlite3_stmt *select)
{
    bool found = false;
    MB_TRY(mb_database_step(db, select, &found, &w->error));
    return found ? MINEBASE_OK : mb_database_damaged(db, &w->error, "a case has no row");
}

/* The view gives only text, so the `answer` output reads the bands back out of it. */
static mb_entry bands_of(const char *text, size_t cols)
{
    const size_t length = strlen(text);
    mb_entry entry = {0};
    int band = -1;
    for (size_t at = 0; at + cols <= length && text[at] != '*'; at += cols + 1) {
        const char *const mine = memchr(text + at, '*', cols);
        const uint8_t width = (uint8_t)(mine ? (size_t)(mine - text) - at : cols);
        if (band < 0 || width != entry.bands[band].width)
            band++;
        if (band == MB_BANDS)
            break;
        entry.bands[band].width = width;
        entry.bands[band].height++;
    }
    return entry;
}

static minebase_status sql_view(bench_worker *w, mb_case c, bench_output output, result *r)
{
    sqlite3_stmt *const select = w->sources->select_board;
    sqlite3_reset(select);
    sqlite3_bind_int(select, 1, c.rows);
    sqlite3_bind_int(select, 2, c.cols);
    sqlite3_bind_int(select, 3, c.mines);
    MB_TRY(step_to_row(w, &w->sources->view, select));
    const char *board = NULL;
    MB_TRY(mb_database_text(select, 0, &board, &w->error));
    if (output == OUTPUT_TEXT) {
        const int length = snprintf(w->text, sizeof w->text, "%s\n", board ? board : MB_IMPOSSIBLE);
        r->length = MB_MIN((size_t)length, sizeof w->text - 1);
    } else {
        const mb_entry entry = bands_of(board ? board : "", (size_t)c.cols);
        mb_answer_set(&r->answer, c, &entry);
    }
    return MINEBASE_OK;
}

static minebase_status row_per_case(bench_worker *w, mb_case c, bench_output output, result *r)
{
    sqlite3_stmt *const select = w->sources->select_entry;
    sqlite3_reset(select);
    sqlite3_bind_int64(select, 1, bench_key(c, w->sources->largest));
    MB_TRY(step_to_row(w, &w->sources->baseline, select));
    mb_answer_set(&r->answer, c, sqlite3_column_blob(select, 0));
    return finish_output(w, MINEBASE_OK, output, r);
}

MB_INLINE minebase_status flat_array(bench_worker *w, mb_case c, bench_output output, result *r)
{
    const bench_sources *const s = w->sources;
    const uint32_t start = s->flat_starts[bench_shape_index(c, s->largest)];
    mb_answer_set(&r->answer, c, &s->flat[start + (uint32_t)c.mines]);
    return finish_output(w, MINEBASE_OK, output, r);
}

typedef minebase_status batch_function(bench_worker *w, const mb_case *cases, size_t count,
                                       minebase_answer *answers);

MB_INLINE minebase_status look_up_many(bench_worker *w, const mb_case *cases, size_t count,
                                       minebase_answer *answers)
{
    size_t done = 0;
    minebase_lookup_many(w->sources->table, cases, count, answers, &done);
    for (; done < count; done++) /* again, for the message */
        MB_TRY(bench_look_up(w->sources->table, cases[done], &answers[done], &w->error));
    return MINEBASE_OK;
}

MB_INLINE minebase_status construct_many(MB_UNUSED bench_worker *w, const mb_case *cases,
                                         size_t count, minebase_answer *answers)
{
    return mb_construct_many(cases, count, answers);
}

/* For latency, each query is a batch of one. */
MB_INLINE minebase_status table_batch(bench_worker *w, mb_case c, bench_output output, result *r)
{
    return finish_output(w, look_up_many(w, &c, 1, &r->answer), output, r);
}

MB_INLINE minebase_status construct_batch(bench_worker *w, mb_case c, bench_output output,
                                          result *r)
{
    return finish_output(w, construct_many(w, &c, 1, &r->answer), output, r);
}

/* The folds turn a result into a cheap checksum, so that the compiler must compute it. */
MB_INLINE uint64_t fold_text(const bench_worker *w, size_t length)
{
    return length + (uint8_t)w->text[length / 2];
}

MB_INLINE uint64_t fold(const bench_worker *w, const result *r, bench_output output)
{
    return output == OUTPUT_TEXT ? fold_text(w, r->length) : bench_fold_entry(&r->answer);
}

MB_INLINE minebase_status loop(path_function *path, bench_worker *w, const bench_pass *pass,
                               bench_output output, uint64_t *sum)
{
    /* For latency, the next query's address depends on the last result. The result is masked with a
     * zero that the compiler cannot optimize away. */
    static const volatile uint64_t opaque_zero = 0;
    const uint64_t zero = opaque_zero;
    const bool is_latency = pass->mode == MODE_LATENCY;
    const bench_query *const end = pass->queries + pass->count;
    uint64_t total = 0;
    result r = {0};
    for (const bench_query *query = pass->queries; !is_latency && query < end; query++) {
        MB_TRY(path(w, bench_case_of(*query), output, &r));
        total += fold(w, &r, output);
    }
    for (const bench_query *query = pass->queries; is_latency && query < end;
         query += 1 + (total & zero)) {
        MB_TRY(path(w, bench_case_of(*query), output, &r));
        total += fold(w, &r, output);
    }
    *sum += total;
    return MINEBASE_OK;
}

MB_INLINE minebase_status run_path(path_function *path, bench_worker *w, const bench_pass *pass,
                                   uint64_t *sum)
{
    return pass->output == OUTPUT_TEXT ? loop(path, w, pass, OUTPUT_TEXT, sum)
                                       : loop(path, w, pass, OUTPUT_ANSWER, sum);
}

/* Filling the array of cases and reading the answers count as part of the work. */
MB_INLINE minebase_status run_batches(batch_function *path, bench_worker *w, const bench_pass *pass,
                                      uint64_t *sum)
{
    mb_case cases[BENCH_BATCH];
    minebase_answer answers[BENCH_BATCH];
    uint64_t total = 0;
    for (size_t first = 0; first < pass->count; first += BENCH_BATCH) {
        const size_t count = MB_MIN(pass->count - first, BENCH_BATCH);
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            cases[i] = bench_case_of(pass->queries[first + i]);
        MB_TRY(path(w, cases, count, answers));
        if (pass->output == OUTPUT_TEXT) {
            for (size_t i = 0; i < count; i++)
                total += fold_text(w, minebase_text(&answers[i], w->text, sizeof w->text));
        } else {
#pragma GCC unroll 4
            for (size_t i = 0; i < count; i++)
                total += bench_fold_entry(&answers[i]);
        }
    }
    *sum += total;
    return MINEBASE_OK;
}

static path_function *const functions[PATHS] = {
    construct,    construct_verify, table,           table_cold, sql_view,
    row_per_case, table_batch,      construct_batch, flat_array,
};

minebase_status bench_answer(bench_worker *worker, const bench_pass *pass, uint64_t *sum)
{
    const bool is_latency = pass->mode == MODE_LATENCY;
    switch (pass->path) {
    case PATH_CONSTRUCT:
        return run_path(construct, worker, pass, sum);
    case PATH_CONSTRUCT_VERIFY:
        return run_path(construct_verify, worker, pass, sum);
    case PATH_TABLE:
        return run_path(table, worker, pass, sum);
    case PATH_ROW_PER_CASE:
        return run_path(row_per_case, worker, pass, sum);
    case PATH_TABLE_BATCH:
        return is_latency ? run_path(table_batch, worker, pass, sum)
                          : run_batches(look_up_many, worker, pass, sum);
    case PATH_CONSTRUCT_BATCH:
        return is_latency ? run_path(construct_batch, worker, pass, sum)
                          : run_batches(construct_many, worker, pass, sum);
    case PATH_FLAT_ARRAY:
        return run_path(flat_array, worker, pass, sum);
    default: /* these take microseconds */
        return run_path(functions[pass->path], worker, pass, sum);
    }
}

minebase_status bench_checksum(bench_worker *worker, const bench_pass *pass, uint32_t *checksum)
{
    /* A batch path must be checked on a real batch, or its vector code would not run. */
    batch_function *const batch = pass->path == PATH_TABLE_BATCH       ? look_up_many
                                  : pass->path == PATH_CONSTRUCT_BATCH ? construct_many
                                                                       : NULL;
    mb_case cases[BENCH_BATCH];
    minebase_answer answers[BENCH_BATCH];
    for (size_t i = 0; i < pass->count; i++)
        cases[i] = bench_case_of(pass->queries[i]);
    if (batch)
        MB_TRY(batch(worker, cases, pass->count, answers));

    uLong crc = 0;
    for (size_t i = 0; i < pass->count; i++) {
        result r = {0};
        if (batch)
            r.answer = answers[i];
        MB_TRY(batch ? finish_output(worker, MINEBASE_OK, pass->output, &r)
                     : functions[pass->path](worker, cases[i], pass->output, &r));
        crc = pass->output == OUTPUT_TEXT ? crc32(crc, (const Bytef *)worker->text, (uInt)r.length)
                                          : crc32(crc, r.answer.entry, sizeof r.answer.entry);
    }
    *checksum = (uint32_t)crc;
    return MINEBASE_OK;
}
