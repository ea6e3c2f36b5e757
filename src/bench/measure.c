/* Every repeat of every row takes about the same time. A path too slow to answer the whole
 * workload in that time gets pieces from all over it, other pieces each time, so that it meets the
 * same mix of cases and gains nothing from having just seen them. */
#include "bench/measure.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "game/record.h"
#include "os/clock.h"
#include "os/pipeline.h"
#include "table/lookup.h"

enum { CHECKED_QUERIES = 256, PIECES = 16 };

#define REPEAT_SECONDS 0.006
#define SECONDS_PER_QUERY 6e-9 /* a larger workload gets longer repeats */

minebase_status bench_rig_init(bench_rig *rig, const bench_sources *sources, const bench_plan *plan,
                               mb_error *error)
{
    rig->count = plan->count;
    rig->queries = calloc(plan->count, sizeof *rig->queries);
    rig->chosen = calloc(plan->count, sizeof *rig->chosen);
    rig->workers = calloc((size_t)plan->threads, sizeof *rig->workers);
    if (!rig->queries || !rig->chosen || !rig->workers)
        return MB_FAIL_MEMORY(error);
    for (; rig->threads < plan->threads; rig->threads++)
        rig->workers[rig->threads].sources = sources;
    return MINEBASE_OK;
}

void bench_rig_free(bench_rig *rig)
{
    for (int i = 0; i < rig->threads; i++)
        mb_prover_free(&rig->workers[i].prover);
    free(rig->workers);
    free(rig->queries);
    free(rig->chosen);
}

static bench_pass choose(bench_rig *rig, const bench_row *row, size_t turn)
{
    bench_pass pass = {row->path, row->output, row->mode, rig->queries, row->queries};
    if (row->queries < rig->count) {
        const size_t piece = row->queries / PIECES;
        const size_t stride = rig->count / PIECES;
        const size_t offset = turn * piece % (stride - piece + 1);
        for (size_t i = 0; i < PIECES; i++)
            memcpy(rig->chosen + i * piece, rig->queries + i * stride + offset,
                   piece * sizeof *rig->chosen);
        pass.queries = rig->chosen;
    }
    return pass;
}

/* One thread's part in a measurement. */
typedef struct {
    pthread_t thread;
    bench_worker *worker;
    bench_pass pass;
    size_t passes;
    size_t skip; /* where it starts, so that threads do not fetch lines for each other */
    minebase_status status;
    uint64_t sum;
    double start, end;
} lap;

static void *run_lap(void *argument)
{
    lap *const l = argument;
    bench_pass head = l->pass;
    bench_pass tail = l->pass;
    head.count = l->skip;
    tail.queries += l->skip;
    tail.count -= l->skip;
    l->start = mb_now();
    for (size_t i = 0; i < l->passes && l->status == MINEBASE_OK; i++) {
        l->status = bench_answer(l->worker, &tail, &l->sum);
        if (l->status == MINEBASE_OK)
            l->status = bench_answer(l->worker, &head, &l->sum);
    }
    l->end = mb_now();
    return NULL;
}

/* From the first thread's start to the last one's end. *sum is that of one pass. */
static minebase_status time_pass(bench_rig *rig, const bench_pass *pass, size_t passes, int threads,
                                 double *seconds, uint64_t *sum, mb_error *error)
{
    lap laps[MB_MAX_THREADS];
    threads = MB_MAX(threads, 1);
    for (int i = 0; i < threads; i++)
        laps[i] = (lap){.worker = &rig->workers[i],
                        .pass = *pass,
                        .passes = passes,
                        .skip = pass->count / (size_t)threads * (size_t)i};
    int started = 1;
    int refusal = 0;
    while (started < threads &&
           (refusal = pthread_create(&laps[started].thread, NULL, run_lap, &laps[started])) == 0)
        started++;
    run_lap(&laps[0]);
    for (int i = 1; i < started; i++)
        pthread_join(laps[i].thread, NULL);
    if (refusal != 0) {
        errno = refusal;
        return MB_FAIL_ERRNO(error, "cannot start %d threads", threads);
    }

    double start = laps[0].start;
    double end = laps[0].end;
    *sum = 0;
    for (int i = 0; i < threads; i++) {
        if (laps[i].status != MINEBASE_OK)
            return MB_FAIL(error, laps[i].status, "%s", laps[i].worker->error.message);
        start = MB_MIN(start, laps[i].start);
        end = MB_MAX(end, laps[i].end);
        *sum += laps[i].sum;
    }
    *sum /= passes * (size_t)threads;
    *seconds = MB_MAX(end - start, 1e-9);
    return MINEBASE_OK;
}

static minebase_status disagree(const bench_rig *rig, const bench_row *row, mb_error *error)
{
    const bool is_solver = SOLVER_PATHS >> row->path & 1;
    return MB_FAIL(error, is_solver ? MINEBASE_CHECK_FAILED : MINEBASE_DAMAGED,
                   "path %s does not give the solver's answers for %s", bench_path_names[row->path],
                   rig->workers[0].sources->path);
}

static minebase_status check_row(bench_rig *rig, bench_row *row, mb_error *error)
{
    bench_worker *const worker = &rig->workers[0];
    bench_pass pass = {row->path, row->output, row->mode, rig->queries,
                       MB_MIN(rig->count, CHECKED_QUERIES)};
    uint32_t expected = 0;
    minebase_status status = bench_checksum(worker, &pass, &row->checksum);
    pass.path = PATH_CONSTRUCT;
    if (status == MINEBASE_OK)
        status = bench_checksum(worker, &pass, &expected);
    if (status != MINEBASE_OK)
        return MB_FAIL(error, status, "%s", worker->error.message);
    return row->checksum == expected ? MINEBASE_OK : disagree(rig, row, error);
}

static bool is_kept_table(const bench_rig *rig, const bench_row *row)
{
    const mb_shape largest = rig->workers[0].sources->largest;
    return row->path == PATH_TABLE && mb_case_count(largest) <= MB_KEPT_BYTES / sizeof(mb_record);
}

/* Other paths have run since this one last did. A slow path warms up on as many queries as it is
 * timed on; a table that fits in memory gets the whole workload, to bring all of it back. */
static minebase_status warm_up(bench_rig *rig, const bench_row *row, size_t turn, mb_error *error)
{
    double seconds = 0;
    uint64_t sum = 0;
    const bench_pass whole = {PATH_TABLE, OUTPUT_ANSWER, MODE_THROUGHPUT, rig->queries, rig->count};
    const bench_pass pass = is_kept_table(rig, row) ? whole : choose(rig, row, turn);
    return time_pass(rig, &pass, 1, row->threads, &seconds, &sum, error);
}

minebase_status bench_prepare_row(bench_rig *rig, bench_row *row, mb_error *error)
{
    MB_TRY(check_row(rig, row, error));
    const double wanted = MB_MAX(REPEAT_SECONDS, (double)rig->count * SECONDS_PER_QUERY);
    double seconds = 0;
    const bool is_quick = row->output == OUTPUT_ANSWER && row->mode == MODE_THROUGHPUT &&
                          (row->path == PATH_CONSTRUCT || is_kept_table(rig, row));
    row->queries = is_quick ? rig->count : MB_MIN(PIECES, rig->count);
    for (size_t turn = 0;; turn++) {
        const bench_pass pass = choose(rig, row, turn);
        uint64_t sum = 0;
        MB_TRY(time_pass(rig, &pass, 1, 1, &seconds, &sum, error));
        if (turn > 0 && (seconds > wanted / 2 || row->queries == rig->count))
            break;
        const double growth = MB_MAX(MB_MIN(wanted / seconds, 16), 1);
        row->queries =
            MB_MIN((size_t)((double)row->queries * growth / PIECES) * PIECES, rig->count);
        row->queries = MB_MAX(row->queries, MB_MIN(PIECES, rig->count));
    }
    /* Threads run longer, so that starting them hardly counts. */
    row->passes = (size_t)MB_MAX((row->threads > 1 ? 3 : 1) * wanted / seconds, 1);
    return MINEBASE_OK;
}

minebase_status bench_time_row(bench_rig *rig, bench_row *row, int repeat, mb_error *error)
{
    double seconds = 0;
    uint64_t sum = 0;
    MB_TRY(warm_up(rig, row, (size_t)repeat * 2, error));
    bench_pass pass = choose(rig, row, (size_t)repeat * 2 + 1);
    MB_TRY(time_pass(rig, &pass, row->passes, row->threads, &seconds, &sum, error));
    row->ns[repeat] = seconds * 1e9 / (double)(row->queries * row->passes * (size_t)row->threads);
    if (repeat > 0)
        return MINEBASE_OK;

    /* What was timed must be right too. */
    uint64_t expected = 0;
    pass.path = PATH_CONSTRUCT;
    MB_TRY(time_pass(rig, &pass, 1, 1, &seconds, &expected, error));
    return sum == expected ? MINEBASE_OK : disagree(rig, row, error);
}
