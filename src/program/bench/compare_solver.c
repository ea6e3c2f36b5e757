/* A user's solver against `minebase lookup`. Both are run by the same shell, on the same queries,
 * into the same kind of pipe. A run takes a fixed time to start plus a time per query, so timing a
 * short run and a long one gives both.
 *
 * The solver's short run has one case. The table loads each section on first use, which over a few
 * hundred cases would look like time per query. So the table gets the same queries repeated: enough
 * to load it in its short run, and to outweigh the noise in its long one. */
#include <stdlib.h>
#include <unistd.h>

#include "bench/compare.h"
#include "bench/trial.h"
#include "io/descriptor.h"
#include "io/temporary.h"
#include "os/clock.h"

enum { GROWTH = 10, TABLE_SHORT_RUN = 1000, TABLE_MIN_LONG_RUN = 100 * 1000 };

/* Without its start, the solver's long run should take this long, or as long as the start. */
#define RUN_SECONDS 0.5

/* The time for all the pairs, unless they are too few by then. */
#define TIMING_SECONDS 6.0

/* A run is stopped after this long, plus this many times what the runs before it predict. */
#define LIMIT_SECONDS 10.0
#define LIMIT_FACTOR 4.0

/* Both sides' short runs, or their long ones. */
typedef struct {
    bench_trial trials[SIDES];
    mb_path inputs[SIDES];
    mb_buffer *faults;
    mb_error *error;
} series;

/* A contest file of `cases` cases, which repeats the first `count` queries. */
static minebase_status write_input(series *runs, bench_side side, const bench_query *queries,
                                   size_t count, size_t cases)
{
    mb_path *const path = &runs->inputs[side];
    unlink(path->text);
    MB_TRY(mb_path_join(path, bench_temporary_folder(), "/minebase-XXXXXX", runs->error));
    runs->trials[side].input = path->text;
    runs->trials[side].cases = cases;
    mb_buffer text = {0};
    mb_buffer_printf(&text, "%zu\n", cases);
    for (size_t i = 0; i < cases; i++) {
        const bench_query q = queries[i % count];
        mb_buffer_printf(&text, "%d %d %d\n", q.rows, q.cols, q.mines);
    }
    const int fd = temporary_make_file(path);
    minebase_status status = text.failed ? MB_FAIL_MEMORY(runs->error) : MINEBASE_OK;
    if (fd < 0 || !descriptor_write(fd, text.data, text.size))
        status = MB_FAIL_ERRNO(runs->error, "cannot write a file in %s", bench_temporary_folder());
    close(fd);
    mb_buffer_free(&text);
    return status;
}

/* A fault of `minebase lookup` must not be reported as the solver's. */
static minebase_status run_side(series *runs, bench_side side, bool is_judged)
{
    const minebase_status status =
        bench_run_trial(&runs->trials[side], is_judged, runs->faults, runs->error);
    if (side == SIDE_RIVAL || runs->faults->size == 0)
        return status;
    runs->faults->size = 0;
    return MB_FAIL(
        runs->error, MINEBASE_CHECK_FAILED,
        "'minebase lookup' failed on the same cases; 'minebase verify' checks the table");
}

/* Judges the solver on ever longer runs, up to `most` cases. With `may_stop_early`, it stops at the
 * first that is long enough to time. */
static minebase_status judge_solver(series *runs, const bench_query *queries, size_t most,
                                    bool may_stop_early)
{
    bench_trial *const trial = &runs->trials[SIDE_RIVAL];
    double start = LIMIT_SECONDS;
    for (size_t count = 1;;) {
        MB_TRY(write_input(runs, SIDE_RIVAL, queries, count, count));
        const double before = mb_now();
        MB_TRY(run_side(runs, SIDE_RIVAL, true));
        const double seconds = mb_now() - before;
        trial->cases_passed = count;
        start = MB_MIN(start, seconds);

        const double work = MB_MAX(seconds - start, 1e-6);
        const double growth =
            may_stop_early ? MB_MIN(MB_MAX(RUN_SECONDS, start) / work, GROWTH) : GROWTH;
        if (count == most || growth < 2)
            return MINEBASE_OK;
        count = MB_MIN((size_t)((double)count * growth), most);
        const double predicted = start + work * (double)count / (double)trial->cases_passed;
        trial->seconds = LIMIT_SECONDS + LIMIT_FACTOR * predicted;
    }
}

/* Random cases are mostly large, and a solver's mistakes are mostly on the smallest boards. */
static minebase_status judge_small_boards(series *runs, mb_shape largest, size_t most)
{
    enum { SIDE = 5, CASES = 225 };
    const mb_shape small = {MB_MIN(largest.rows, SIDE), MB_MIN(largest.cols, SIDE)};
    const size_t count = (size_t)mb_case_count(small);
    bench_query queries[CASES];
    bench_make_queries(WORKLOAD_SEQUENTIAL, small, 1, queries, count);
    bench_draw_queries(1, queries, count, count);
    MB_TRY(write_input(runs, SIDE_RIVAL, queries, count, MB_MIN(count, most)));
    return run_side(runs, SIDE_RIVAL, true);
}

static minebase_status run_unjudged(void *runs, bench_piece piece, MB_UNUSED uint64_t *sum)
{
    return run_side(runs, piece.side, false);
}

static bench_pairs pairs_of(series *runs)
{
    return (bench_pairs){run_unjudged, runs, .queries = 1, .max_piece = 1, .skips_warm_up = true};
}

static minebase_status time_runs(series *shorter, series *longer, bench_solver *solver)
{
    bench_pairs starts = pairs_of(shorter);
    bench_pairs runs = pairs_of(longer);
    const double deadline = mb_now() + TIMING_SECONDS;
    while (bench_wants_pair(&runs, deadline)) {
        MB_TRY(bench_add_pair(&starts));
        MB_TRY(bench_add_pair(&runs));
    }

    /* The time per query is the long run's extra time over its extra cases. Noise can make that
     * negative, so it is at least 1 ns. */
    const bench_outcome short_run = bench_outcome_of(&starts);
    for (bench_side side = 0; side < SIDES; side++) {
        const size_t more = longer->trials[side].cases - shorter->trials[side].cases;
        for (double *ns = runs.ns[side]; ns < runs.ns[side] + runs.count; ns++)
            *ns = MB_MAX((*ns - short_run.ns[side].median) / (double)more, 1);
    }
    solver->outcome = bench_outcome_of(&runs);
    for (bench_side side = 0; side < SIDES; side++) {
        const double work = (double)shorter->trials[side].cases * solver->outcome.ns[side].median;
        solver->start_ns[side] = MB_MAX(short_run.ns[side].median - work, 0);
    }
    return MINEBASE_OK;
}

static minebase_status judge_and_time(series *shorter, series *longer, const bench_query *queries,
                                      size_t most, bench_results *results)
{
    MB_TRY(judge_solver(longer, queries, most, results->plan.solver_count == 0));
    const size_t count = results->solver.queries = longer->trials[SIDE_RIVAL].cases;
    for (bench_side side = 0; side < SIDES; side++)
        shorter->trials[side].seconds = longer->trials[side].seconds =
            longer->trials[SIDE_RIVAL].seconds;
    if (!results->plan.queries)
        MB_TRY(judge_small_boards(shorter, results->largest, count));
    MB_TRY(write_input(longer, SIDE_OURS, queries, count, MB_MAX(count, TABLE_MIN_LONG_RUN)));
    MB_TRY(run_side(longer, SIDE_OURS, true));
    MB_TRY(write_input(shorter, SIDE_OURS, queries, count, TABLE_SHORT_RUN));
    MB_TRY(write_input(shorter, SIDE_RIVAL, queries, count, 1));
    return time_runs(shorter, longer, &results->solver);
}

minebase_status bench_compare_solver(const bench_sources *sources, bench_results *results,
                                     mb_error *error)
{
    const bench_plan *const plan = &results->plan;
    const size_t most = plan->solver_count > 0 ? plan->solver_count : BENCH_DEFAULT_QUERIES;
    const size_t capacity = MB_MAX(plan->count, most);
    bench_query *const queries =
        bench_new_queries(sources, bench_main_workload(results), plan->seed, plan->count, capacity);
    if (!queries)
        return MB_FAIL_MEMORY(error);
    bench_draw_queries(plan->seed, queries, plan->count, capacity);

    const char *const ours[] = {"sh",          "-c",        "\"$0\" lookup --db \"$1\"",
                                plan->program, plan->table, NULL};
    const char *const theirs[] = {"sh", "-c", plan->solver, NULL};
    series shorter = {{{.argv = ours}, {.argv = theirs, .seconds = LIMIT_SECONDS}},
                      .faults = &results->solver.faults,
                      .error = error};
    series longer = shorter;
    const minebase_status status = judge_and_time(&shorter, &longer, queries, most, results);
    for (bench_side side = 0; side < SIDES; side++) {
        unlink(shorter.inputs[side].text);
        unlink(longer.inputs[side].text);
    }
    free(queries);
    return status;
}
