/* Every repeat of every row takes about the same time. A path too slow to answer the whole
 * workload in that time gets pieces from all over it, other pieces each time, so that it meets the
 * same mix of cases and gains nothing from having just seen them. */
#include "bench/measure.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "lookup/lookup.h"
#include "os/clock.h"
#include "os/parallel.h"

enum { WARMING_QUERIES = 16384, PIECES = 16 };

#define REPEAT_SECONDS 0.006
#define SECONDS_PER_QUERY 6e-9 /* a larger workload gets longer repeats */
#define THREADED_SECONDS_PER_QUERY 120e-9

minebase_status bench_rig_init(bench_rig *rig, const bench_sources *sources, const bench_plan *plan,
                               mb_error *error)
{
    rig->sources = sources;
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

#define WARMING_TURN SIZE_MAX

/* Takes `count` queries. Each turn takes the next ones, and warming takes the last ones. */
static bench_pass choose(bench_rig *rig, const bench_row *row, size_t count, size_t turn)
{
    bench_pass pass = {row->path, row->output, row->mode, rig->queries, count};
    if (count < rig->count) {
        const size_t piece = count / PIECES;
        const size_t stride = rig->count / PIECES;
        const size_t offset =
            turn == WARMING_TURN ? stride - piece : turn * piece % (stride - piece + 1);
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
    while (started < threads && refusal == 0) {
        refusal = pthread_create(&laps[started].thread, NULL, run_lap, &laps[started]);
        started += refusal == 0;
    }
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

static bool table_fits_in_memory(const bench_rig *rig)
{
    return mb_table_file(rig->sources->table)->size.actual <= MB_KEPT_BYTES;
}

typedef minebase_status digest_function(bench_worker *worker, const bench_pass *pass,
                                        uint64_t *digest);

static minebase_status digest_by(bench_rig *rig, digest_function *digest, bench_pass pass,
                                 bench_path path, uint64_t *value, mb_error *error)
{
    pass.path = path;
    pass.mode = MODE_THROUGHPUT;
    *value = 0;
    const minebase_status status = digest(&rig->workers[0], &pass, value);
    if (status != MINEBASE_OK)
        *error = rig->workers[0].error;
    return status;
}

/* No path vouches for itself: the solver is held against the table, and the rest against the
 * solver. If the two differ, answers that are played and proved show which is at fault. */
static minebase_status check_against_witness(bench_rig *rig, digest_function *digest,
                                             const bench_pass *pass, uint64_t found,
                                             mb_error *error)
{
    const bool is_solver = SOLVER_PATHS >> pass->path & 1;
    const bench_path witness = !is_solver                  ? PATH_CONSTRUCT
                               : table_fits_in_memory(rig) ? PATH_TABLE
                                                           : PATH_CONSTRUCT_VERIFY;
    uint64_t witnessed = 0;
    MB_TRY(digest_by(rig, digest, *pass, witness, &witnessed, error));
    if (witnessed == found)
        return MINEBASE_OK;
    uint64_t verified = 0;
    MB_TRY(digest_by(rig, digest, *pass, PATH_CONSTRUCT_VERIFY, &verified, error));
    const bench_path wrong = found != verified ? pass->path : witness;
    return MB_FAIL(error, SOLVER_PATHS >> wrong & 1 ? MINEBASE_CHECK_FAILED : MINEBASE_DAMAGED,
                   "path %s does not give the solver's answers for %s", bench_path_names[wrong],
                   rig->sources->path);
}

static minebase_status check_row(bench_rig *rig, bench_row *row, mb_error *error)
{
    const bench_pass pass = {row->path, row->output, row->mode, rig->queries,
                             MB_MIN(rig->count, BENCH_BATCH)};
    uint64_t checksum = 0;
    MB_TRY(digest_by(rig, bench_checksum, pass, row->path, &checksum, error));
    row->checksum = (uint32_t)checksum;
    return check_against_witness(rig, bench_checksum, &pass, checksum, error);
}

/* Whether the path takes tens of microseconds a query. */
static bool is_very_slow(const bench_rig *rig, bench_path path)
{
    const bool reads_again =
        (path == PATH_TABLE || path == PATH_TABLE_BATCH) && !table_fits_in_memory(rig);
    return path == PATH_TABLE_COLD || path == PATH_SQL_VIEW || reads_again;
}

/* Other paths have run since this one last did. All warm up on the same queries, except that a very
 * slow one gets only as many as it is timed on. */
static minebase_status warm_up(bench_rig *rig, const bench_row *row, mb_error *error)
{
    double seconds = 0;
    uint64_t sum = 0;
    const size_t count =
        is_very_slow(rig, row->path) ? row->queries : MB_MIN(rig->count, WARMING_QUERIES);
    const bench_pass pass = choose(rig, row, count, WARMING_TURN);
    return time_pass(rig, &pass, 1, row->threads, &seconds, &sum, error);
}

minebase_status bench_prepare_row(bench_rig *rig, bench_row *row, mb_error *error)
{
    MB_TRY(check_row(rig, row, error));
    const double wanted = MB_MAX(REPEAT_SECONDS, (double)rig->count * SECONDS_PER_QUERY);
    double seconds = 0;
    const unsigned slow_paths = 1 << PATH_CONSTRUCT_VERIFY | 1 << PATH_ROW_PER_CASE;
    const bool is_quick = row->output == OUTPUT_ANSWER && row->mode == MODE_THROUGHPUT &&
                          !(slow_paths >> row->path & 1) && !is_very_slow(rig, row->path);
    row->queries = is_quick ? rig->count : MB_MIN(PIECES, rig->count);
    for (size_t turn = 0;; turn++) {
        const bench_pass pass = choose(rig, row, row->queries, turn);
        uint64_t sum = 0;
        MB_TRY(time_pass(rig, &pass, 1, 1, &seconds, &sum, error));
        if (turn > 0 && (seconds > wanted / 2 || row->queries == rig->count))
            break;
        const double growth = MB_MAX(MB_MIN(wanted / seconds, 16), 1);
        row->queries =
            MB_MIN((size_t)((double)row->queries * growth / PIECES) * PIECES, rig->count);
        row->queries = MB_MAX(row->queries, MB_MIN(PIECES, rig->count));
    }
    /* Threads run longer, so that starting them and finding each a core hardly counts. */
    const double threaded = MB_MAX(3 * wanted, (double)rig->count * THREADED_SECONDS_PER_QUERY);
    row->passes = (size_t)MB_MAX((row->threads > 1 ? threaded : wanted) / seconds, 1);
    return MINEBASE_OK;
}

minebase_status bench_time_row(bench_rig *rig, bench_row *row, int repeat, mb_error *error)
{
    double seconds = 0;
    uint64_t sum = 0;
    MB_TRY(warm_up(rig, row, error));
    const bench_pass pass = choose(rig, row, row->queries, (size_t)repeat);
    MB_TRY(time_pass(rig, &pass, row->passes, row->threads, &seconds, &sum, error));
    row->ns[repeat] = seconds * 1e9 / (double)(row->queries * row->passes * (size_t)row->threads);
    /* What was timed must be right too. */
    return repeat == 0 ? check_against_witness(rig, bench_answer, &pass, sum, error) : MINEBASE_OK;
}
