/* Every repeat of every row takes about the same time. A path that is too slow to answer the whole
 * workload in that time gets a sample: slices from all over it, and different ones in each repeat.
 * So it sees the same mix of cases, and gains nothing from caching. */
#include "bench/measure.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "lookup/lookup.h"
#include "os/clock.h"
#include "os/parallel.h"

enum { WARM_UP_QUERIES = 16384, PIECES = 16 };

#define REPEAT_SECONDS 0.006
#define SECONDS_PER_QUERY 6e-9 /* a larger workload gets longer repeats */
#define THREADED_SECONDS_PER_QUERY 120e-9

minebase_status bench_harness_init(bench_harness *harness, const bench_sources *sources,
                                   const bench_plan *plan, mb_error *error)
{
    harness->sources = sources;
    harness->count = plan->count;
    harness->queries = calloc(plan->count, sizeof *harness->queries);
    harness->chosen = calloc(plan->count, sizeof *harness->chosen);
    harness->workers = calloc((size_t)plan->threads, sizeof *harness->workers);
    if (!harness->queries || !harness->chosen || !harness->workers)
        return MB_FAIL_MEMORY(error);
    for (; harness->threads < plan->threads; harness->threads++)
        harness->workers[harness->threads].sources = sources;
    return MINEBASE_OK;
}

void bench_harness_free(bench_harness *harness)
{
    for (int i = 0; i < harness->threads; i++)
        mb_prover_free(&harness->workers[i].prover);
    free(harness->workers);
    free(harness->queries);
    free(harness->chosen);
}

#define WARM_UP_TURN SIZE_MAX

/* Selects `count` queries: a slice from each of PIECES equal parts of the workload. Each turn takes
 * the next slice of every part, and the warm-up takes the last. */
static bench_pass select_queries(bench_harness *harness, const bench_row *row, size_t count,
                                 size_t turn)
{
    bench_pass pass = {row->path, row->output, row->mode, harness->queries, count};
    if (count < harness->count) {
        const size_t piece = count / PIECES;
        const size_t stride = harness->count / PIECES;
        const size_t offset =
            turn == WARM_UP_TURN ? stride - piece : turn * piece % (stride - piece + 1);
        for (size_t i = 0; i < PIECES; i++)
            memcpy(harness->chosen + i * piece, harness->queries + i * stride + offset,
                   piece * sizeof *harness->chosen);
        pass.queries = harness->chosen;
    }
    return pass;
}

/* One thread's part in a measurement. */
typedef struct {
    pthread_t thread;
    bench_worker *worker;
    bench_pass pass;
    size_t passes;
    size_t skip; /* its first query; they differ, so no thread warms the cache for another */
    minebase_status status;
    uint64_t sum;
    double start, end;
} thread_run;

static void *run_thread(void *argument)
{
    thread_run *const run = argument;
    bench_pass head = run->pass;
    bench_pass tail = run->pass;
    head.count = run->skip;
    tail.queries += run->skip;
    tail.count -= run->skip;
    run->start = mb_now();
    for (size_t i = 0; i < run->passes && run->status == MINEBASE_OK; i++) {
        run->status = bench_answer(run->worker, &tail, &run->sum);
        if (run->status == MINEBASE_OK)
            run->status = bench_answer(run->worker, &head, &run->sum);
    }
    run->end = mb_now();
    return NULL;
}

/* From the first thread's start to the last one's end. *sum is that of one pass. */
static minebase_status time_pass(bench_harness *harness, const bench_pass *pass, size_t passes,
                                 int threads, double *seconds, uint64_t *sum, mb_error *error)
{
    thread_run runs[MB_MAX_THREADS];
    threads = MB_MAX(threads, 1);
    for (int i = 0; i < threads; i++)
        runs[i] = (thread_run){.worker = &harness->workers[i],
                               .pass = *pass,
                               .passes = passes,
                               .skip = pass->count / (size_t)threads * (size_t)i};
    int started = 1;
    int failure = 0;
    while (started < threads && failure == 0) {
        failure = pthread_create(&runs[started].thread, NULL, run_thread, &runs[started]);
        started += failure == 0;
    }
    run_thread(&runs[0]);
    for (int i = 1; i < started; i++)
        pthread_join(runs[i].thread, NULL);
    if (failure != 0) {
        errno = failure;
        return MB_FAIL_ERRNO(error, "cannot start %d threads", threads);
    }

    double start = runs[0].start;
    double end = runs[0].end;
    *sum = 0;
    for (int i = 0; i < threads; i++) {
        if (runs[i].status != MINEBASE_OK)
            return MB_FAIL(error, runs[i].status, "%s", runs[i].worker->error.message);
        start = MB_MIN(start, runs[i].start);
        end = MB_MAX(end, runs[i].end);
        *sum += runs[i].sum;
    }
    *sum /= passes * (size_t)threads;
    *seconds = MB_MAX(end - start, 1e-9);
    return MINEBASE_OK;
}

static bool table_fits_in_memory(const bench_harness *harness)
{
    return mb_table_file(harness->sources->table)->size.actual <= MB_KEPT_BYTES;
}

typedef minebase_status digest_function(bench_worker *worker, const bench_pass *pass,
                                        uint64_t *digest);

static minebase_status digest_by(bench_harness *harness, digest_function *digest, bench_pass pass,
                                 bench_path path, uint64_t *value, mb_error *error)
{
    pass.path = path;
    pass.mode = MODE_THROUGHPUT;
    *value = 0;
    const minebase_status status = digest(&harness->workers[0], &pass, value);
    if (status != MINEBASE_OK)
        *error = harness->workers[0].error;
    return status;
}

/* No path is checked against itself: the solver is compared with the table, and the other paths
 * with the solver. If the two differ, verified answers show which one is wrong. */
static minebase_status cross_check(bench_harness *harness, digest_function *digest,
                                   const bench_pass *pass, uint64_t found, mb_error *error)
{
    const bool is_solver = SOLVER_PATHS >> pass->path & 1;
    const bench_path reference = !is_solver                      ? PATH_CONSTRUCT
                                 : table_fits_in_memory(harness) ? PATH_TABLE
                                                                 : PATH_CONSTRUCT_VERIFY;
    uint64_t expected = 0;
    MB_TRY(digest_by(harness, digest, *pass, reference, &expected, error));
    if (expected == found)
        return MINEBASE_OK;
    uint64_t verified = 0;
    MB_TRY(digest_by(harness, digest, *pass, PATH_CONSTRUCT_VERIFY, &verified, error));
    const bench_path wrong = found != verified ? pass->path : reference;
    return MB_FAIL(error, SOLVER_PATHS >> wrong & 1 ? MINEBASE_CHECK_FAILED : MINEBASE_DAMAGED,
                   "path %s does not give the solver's answers for %s", bench_path_names[wrong],
                   harness->sources->path);
}

minebase_status bench_check_pass(bench_harness *harness, bench_pass pass, uint32_t *checksum,
                                 mb_error *error)
{
    uint64_t digest = 0;
    if (pass.count > BENCH_BATCH) {
        MB_TRY(digest_by(harness, bench_answer, pass, pass.path, &digest, error));
        MB_TRY(cross_check(harness, bench_answer, &pass, digest, error));
        pass.count = BENCH_BATCH;
    }
    MB_TRY(digest_by(harness, bench_checksum, pass, pass.path, &digest, error));
    *checksum = (uint32_t)digest;
    return cross_check(harness, bench_checksum, &pass, digest, error);
}

minebase_status bench_check_table(bench_harness *harness, mb_error *error)
{
    const bench_pass all = {PATH_TABLE, OUTPUT_ANSWER, MODE_THROUGHPUT, harness->queries,
                            harness->count};
    return table_fits_in_memory(harness) ? bench_check_pass(harness, all, &(uint32_t){0}, error)
                                         : MINEBASE_OK;
}

/* Whether the path takes tens of microseconds a query. */
static bool is_very_slow(const bench_harness *harness, bench_path path)
{
    const bool reads_again =
        (path == PATH_TABLE || path == PATH_TABLE_BATCH) && !table_fits_in_memory(harness);
    return path == PATH_TABLE_COLD || path == PATH_SQL_VIEW || reads_again;
}

/* Other paths have run since this one last did. All warm up on the same queries, except that a very
 * slow one gets only as many as it is timed on. */
static minebase_status warm_up(bench_harness *harness, const bench_row *row, mb_error *error)
{
    double seconds = 0;
    uint64_t sum = 0;
    const size_t count =
        is_very_slow(harness, row->path) ? row->queries : MB_MIN(harness->count, WARM_UP_QUERIES);
    const bench_pass pass = select_queries(harness, row, count, WARM_UP_TURN);
    return time_pass(harness, &pass, 1, row->threads, &seconds, &sum, error);
}

minebase_status bench_prepare_row(bench_harness *harness, bench_row *row, mb_error *error)
{
    const bench_pass first = {row->path, row->output, row->mode, harness->queries,
                              MB_MIN(harness->count, BENCH_BATCH)};
    MB_TRY(bench_check_pass(harness, first, &row->checksum, error));
    const double wanted = MB_MAX(REPEAT_SECONDS, (double)harness->count * SECONDS_PER_QUERY);
    double seconds = 0;
    const unsigned slow_paths = 1 << PATH_CONSTRUCT_VERIFY | 1 << PATH_ROW_PER_CASE;
    const bool is_quick = row->output == OUTPUT_ANSWER && row->mode == MODE_THROUGHPUT &&
                          !(slow_paths >> row->path & 1) && !is_very_slow(harness, row->path);
    row->queries = is_quick ? harness->count : MB_MIN(PIECES, harness->count);
    for (size_t turn = 0;; turn++) {
        const bench_pass pass = select_queries(harness, row, row->queries, turn);
        uint64_t sum = 0;
        MB_TRY(time_pass(harness, &pass, 1, 1, &seconds, &sum, error));
        if (turn > 0 && (seconds > wanted / 2 || row->queries == harness->count))
            break;
        const double growth = MB_MAX(MB_MIN(wanted / seconds, 16), 1);
        row->queries =
            MB_MIN((size_t)((double)row->queries * growth / PIECES) * PIECES, harness->count);
        row->queries = MB_MAX(row->queries, MB_MIN(PIECES, harness->count));
    }
    /* Threaded rows run longer, so that starting and scheduling threads costs little. */
    const double threaded = MB_MAX(3 * wanted, (double)harness->count * THREADED_SECONDS_PER_QUERY);
    row->passes = (size_t)MB_MAX((row->threads > 1 ? threaded : wanted) / seconds, 1);
    return MINEBASE_OK;
}

minebase_status bench_time_row(bench_harness *harness, bench_row *row, int repeat, mb_error *error)
{
    double seconds = 0;
    uint64_t sum = 0;
    MB_TRY(warm_up(harness, row, error));
    const bench_pass pass = select_queries(harness, row, row->queries, (size_t)repeat);
    MB_TRY(time_pass(harness, &pass, row->passes, row->threads, &seconds, &sum, error));
    row->ns[repeat] = seconds * 1e9 / (double)(row->queries * row->passes * (size_t)row->threads);
    /* What was timed must be right too. */
    return repeat == 0 ? cross_check(harness, bench_answer, &pass, sum, error) : MINEBASE_OK;
}
