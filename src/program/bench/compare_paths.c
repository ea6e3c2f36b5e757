/* Times the paths on one workload. A match is two paths, timed in pairs: its ratio gives a
 * comparison, and each side's time can give a row. The matches are interleaved, so that a slow
 * spell of the machine affects them all alike. */
#include <stdlib.h>

#include "bench/compare.h"
#include "bench/paths.h"
#include "lookup/lookup.h"

enum {
    OTHER_WORKLOAD_PAIRS = 21, /* for a comparison that is not in the verdict */
    ROW_PAIRS = 9,             /* for a match that only gives rows */
    MAX_MATCHES = RIVALS * USES + OUTPUTS * PATHS * MODES + BENCH_MAX_THREADED_ROWS,
};

typedef struct {
    struct schedule *schedule;
    bench_matchup sides;
    size_t pairs_wanted;
    uint32_t checksum;
    bench_comparison *comparison; /* where its outcome goes; NULL if it only gives rows */
    bench_pairs pairs;
} match;

/* All the matches of one workload. */
typedef struct schedule {
    bench_query *queries;
    size_t count;
    bench_worker *workers; /* one for each thread */
    match matches[MAX_MATCHES];
    size_t match_count;
} schedule;

static bench_pass pass_of(const schedule *all, const bench_matchup *sides, bench_piece piece)
{
    return (bench_pass){sides->paths[piece.side], sides->output, sides->mode,
                        all->queries + piece.first, piece.count};
}

static minebase_status answer(void *context, bench_piece piece, uint64_t *sum)
{
    const match *const m = context;
    const bench_pass pass = pass_of(m->schedule, &m->sides, piece);
    return bench_answer(&m->schedule->workers[piece.thread], &pass, sum);
}

/* A match that exists already keeps its number of pairs. */
static match *find_or_add_match(schedule *all, bench_matchup sides, size_t pairs_wanted)
{
    for (match *m = all->matches; m < all->matches + all->match_count; m++)
        if (memcmp(&m->sides, &sides, sizeof sides) == 0)
            return m;
    match *const m = &all->matches[all->match_count++];
    *m = (match){all, sides, pairs_wanted,
                 .pairs = {answer, m, all->count, BENCH_MAX_QUERIES, .threads = sides.threads}};
    return m;
}

/* Only the bare solver has a call for batches. The other rivals answer them in a loop. */
static bench_matchup matchup_of_use(bench_rival rival, bench_use use, unsigned paths)
{
    const bool has_batches = rival == RIVAL_BARE && bench_set_has(paths, PATH_CONSTRUCT_BATCH);
    const bench_path against =
        use == USE_BATCH && has_batches ? PATH_CONSTRUCT_BATCH : bench_rival_paths[rival];
    return (bench_matchup){.paths = {use == USE_BATCH ? PATH_TABLE_BATCH : PATH_TABLE, against},
                           .output = use == USE_TEXT ? OUTPUT_TEXT : OUTPUT_ANSWER,
                           .mode = use == USE_LATENCY ? MODE_LATENCY : MODE_THROUGHPUT,
                           .threads = 1};
}

/* A row's path is timed against the table, and the table itself against the bare solver. */
static bench_matchup matchup_of_row(const bench_row *row)
{
    bench_matchup sides = {{PATH_TABLE, row->path}, row->output, row->mode, row->threads};
    if (row->path == PATH_TABLE)
        sides.paths[SIDE_RIVAL] = PATH_CONSTRUCT;
    if (row->path == PATH_TABLE_BATCH || row->path == PATH_CONSTRUCT_BATCH) {
        sides.paths[SIDE_OURS] = PATH_TABLE_BATCH;
        sides.paths[SIDE_RIVAL] = PATH_CONSTRUCT_BATCH;
    }
    return sides;
}

static void add_row(bench_results *results, bench_row row)
{
    if (results->plan.wants_rows && bench_set_has(results->plan.paths, row.path))
        results->rows[results->row_count++] = row;
}

static void plan_rows(bench_results *results, bench_workload workload)
{
    bench_row row = {.workload = workload, .threads = 1};
    for (row.output = 0; row.output < OUTPUTS; row.output++)
        for (row.path = 0; row.path < PATHS; row.path++)
            for (row.mode = 0; row.mode < MODES; row.mode++)
                add_row(results, row);

    for (bench_path path = 0; workload == bench_main_workload(results) && path < PATHS; path++) {
        row = (bench_row){.workload = workload, .path = path, .threads = 1};
        while (bench_set_has(THREADED_PATHS, path) && row.threads < results->plan.threads) {
            row.threads = MB_MIN(row.threads * 2, results->plan.threads);
            add_row(results, row);
        }
    }
}

static minebase_status fail_for_difference(const match *m, mb_error *error)
{
    return MB_FAIL(error, MINEBASE_CHECK_FAILED, "the paths %s and %s gave different answers",
                   bench_path_names[m->sides.paths[SIDE_OURS]],
                   bench_path_names[m->sides.paths[SIDE_RIVAL]]);
}

/* Compares every byte of both sides' results on the first batch. While they are timed, only a few
 * bytes of each result are compared. */
static minebase_status check_first_batch(match *m, size_t count, mb_error *error)
{
    uint32_t checksums[SIDES];
    for (bench_side side = 0; side < SIDES; side++) {
        const bench_piece first = {side, 0, 0, MB_MIN(count, BENCH_BATCH)};
        const bench_pass pass = pass_of(m->schedule, &m->sides, first);
        MB_TRY(bench_checksum(m->schedule->workers, &pass, &checksums[side]));
    }
    m->checksum = checksums[SIDE_OURS];
    return m->checksum == checksums[SIDE_RIVAL] ? MINEBASE_OK : fail_for_difference(m, error);
}

/* Compares the table's answer to every query with the solver's. If they differ, verified answers
 * show which is wrong. A table that does not fit in memory is skipped: it would take too long. */
static minebase_status check_table(const schedule *all, size_t count, mb_error *error)
{
    const bench_sources *const sources = all->workers->sources;
    if (mb_table_file(sources->table)->size.actual > MB_CACHE_BYTES)
        return MINEBASE_OK;
    uint64_t sums[PATHS] = {0};
    bench_pass pass = {PATH_TABLE, OUTPUT_ANSWER, MODE_THROUGHPUT, all->queries, count};
    MB_TRY(bench_answer(all->workers, &pass, &sums[PATH_TABLE]));
    pass.path = PATH_CONSTRUCT;
    MB_TRY(bench_answer(all->workers, &pass, &sums[PATH_CONSTRUCT]));
    if (sums[PATH_CONSTRUCT] == sums[PATH_TABLE])
        return MINEBASE_OK;
    pass.path = PATH_CONSTRUCT_VERIFY;
    MB_TRY(bench_answer(all->workers, &pass, &sums[PATH_CONSTRUCT_VERIFY]));
    if (sums[PATH_CONSTRUCT_VERIFY] == sums[PATH_TABLE])
        return MB_FAIL(error, MINEBASE_CHECK_FAILED, "the bare solver is wrong");
    return MB_FAIL(error, MINEBASE_DAMAGED, "%s does not give the solver's answers", sources->path);
}

/* Times the matches on several threads, or else those on one. Each round adds a pair to each match,
 * but one that wants fewer than BENCH_PAIRS skips rounds at even intervals. */
static minebase_status time_matches(schedule *all, bool is_threaded, mb_error *error)
{
    for (size_t round = 0; round < BENCH_PAIRS; round++) {
        for (match *m = all->matches; m < all->matches + all->match_count; m++) {
            if ((m->sides.threads > 1) != is_threaded ||
                m->pairs.count * BENCH_PAIRS > round * m->pairs_wanted)
                continue;
            if (m->sides.paths[SIDE_RIVAL] == PATH_FLAT_ARRAY)
                bench_touch_flat_array(all->workers->sources);
            const minebase_status status = bench_add_pair(&m->pairs);
            MB_TRY(m->pairs.differ ? fail_for_difference(m, error) : status);
        }
    }
    return MINEBASE_OK;
}

static minebase_status check_and_time(schedule *all, bench_workload workload,
                                      const bench_plan *plan, mb_error *error)
{
    MB_TRY(check_table(all, plan->count, error));
    for (match *m = all->matches; m < all->matches + all->match_count; m++)
        MB_TRY(check_first_batch(m, plan->count, error));
    bench_mix_queries(workload, plan->seed, all->queries, plan->count);
    MB_TRY(time_matches(all, false, error));

    /* Threaded matches come last, so that they disturb no other timing. They size their pieces from
     * the speed on one thread, since a tiny piece would time only the start of threads. */
    for (match *m = all->matches; m < all->matches + all->match_count; m++) {
        bench_matchup alone = m->sides;
        alone.threads = 1;
        memmove(m->pairs.fastest, find_or_add_match(all, alone, ROW_PAIRS)->pairs.fastest,
                sizeof m->pairs.fastest);
    }
    return time_matches(all, true, error);
}

static minebase_status run_schedule(schedule *all, bench_workload workload, bench_results *results,
                                    mb_error *error)
{
    const unsigned paths = results->plan.paths;
    const size_t pairs =
        workload == bench_main_workload(results) ? BENCH_PAIRS : OTHER_WORKLOAD_PAIRS;
    for (bench_rival rival = 0; rival < RIVALS; rival++) {
        for (bench_use use = 0; use < USES; use++) {
            const bench_matchup sides = matchup_of_use(rival, use, paths);
            if (bench_set_has(paths, sides.paths[SIDE_OURS]) &&
                bench_set_has(paths, sides.paths[SIDE_RIVAL]))
                find_or_add_match(all, sides, pairs)->comparison =
                    &results->comparisons[workload][rival][use];
        }
    }
    bench_row *const first = &results->rows[results->row_count];
    plan_rows(results, workload);
    const bench_row *const end = &results->rows[results->row_count];
    for (const bench_row *row = first; row < end; row++)
        find_or_add_match(all, matchup_of_row(row), ROW_PAIRS);

    MB_TRY(check_and_time(all, workload, &results->plan, error));

    for (const match *m = all->matches; m < all->matches + all->match_count; m++)
        if (m->comparison)
            *m->comparison = (bench_comparison){m->sides, bench_outcome_of(&m->pairs)};
    for (bench_row *row = first; row < end; row++) {
        const match *const m = find_or_add_match(all, matchup_of_row(row), ROW_PAIRS);
        const bench_side side = m->sides.paths[SIDE_OURS] == row->path ? SIDE_OURS : SIDE_RIVAL;
        row->time = bench_outcome_of(&m->pairs).ns[side];
        row->queries = MB_MIN(m->pairs.piece, results->plan.count);
        row->checksum = m->checksum;
    }
    return MINEBASE_OK;
}

minebase_status bench_compare_paths(const bench_sources *sources, bench_workload workload,
                                    bench_results *results, mb_error *error)
{
    const bench_plan *const plan = &results->plan;
    schedule all = {.count = bench_mixed_count(plan->count),
                    .workers = calloc((size_t)plan->threads, sizeof *all.workers)};
    all.queries = bench_new_queries(sources, workload, plan->seed, plan->count, all.count);
    minebase_status status = all.queries && all.workers ? MINEBASE_OK : MB_FAIL_MEMORY(error);
    for (int i = 0; all.workers && i < plan->threads; i++)
        all.workers[i].sources = sources;
    if (status == MINEBASE_OK)
        status = run_schedule(&all, workload, results, error);
    for (int i = 0; all.workers && i < plan->threads; i++) {
        if (all.workers[i].error.message[0] != '\0')
            *error = all.workers[i].error;
        mb_prover_free(&all.workers[i].prover);
    }
    free(all.workers);
    free(all.queries);
    return status;
}
