/* Every figure comes from a match: two paths, timed in pairs. A comparison is a match's ratio, and
 * a row is one of its sides. The matches take turns, so that each of them spans the whole run. */
#include <stdlib.h>

#include "bench/compare.h"
#include "bench/paths.h"
#include "lookup/lookup.h"

enum {
    SIDE_WORKLOAD_PAIRS = 21, /* for a comparison that is not in the verdict */
    ROW_PAIRS = 9,            /* for a match that only gives rows */
    MAX_MATCHES = RIVALS * USES + OUTPUTS * PATHS * MODES + BENCH_MAX_THREADED_ROWS,
};

static const struct {
    bench_path path;
    bench_output output;
    bench_mode mode;
} uses[USES] = {
    [USE_ANSWER] = {PATH_TABLE, OUTPUT_ANSWER, MODE_THROUGHPUT},
    [USE_TEXT] = {PATH_TABLE, OUTPUT_TEXT, MODE_THROUGHPUT},
    [USE_BATCH] = {PATH_TABLE_BATCH, OUTPUT_ANSWER, MODE_THROUGHPUT},
    [USE_LATENCY] = {PATH_TABLE, OUTPUT_ANSWER, MODE_LATENCY},
};

typedef struct {
    struct contest *contest;
    bench_matchup sides;
    size_t pairs_wanted;
    uint32_t checksum;
    bench_pairs pairs;
} match;

/* All the matches of one workload. */
typedef struct contest {
    bench_query *queries;
    size_t count;
    bench_worker *workers; /* one for each thread */
    match matches[MAX_MATCHES];
    size_t match_count;
} contest;

static bench_pass pass_of(const contest *all, const bench_matchup *sides, bench_piece piece)
{
    return (bench_pass){sides->paths[piece.side], sides->output, sides->mode,
                        all->queries + piece.first, piece.count};
}

static minebase_status answer(void *context, bench_piece piece, uint64_t *sum)
{
    const match *const m = context;
    const bench_pass pass = pass_of(m->contest, &m->sides, piece);
    return bench_answer(&m->contest->workers[piece.thread], &pass, sum);
}

/* Adds the match if it is new. */
static match *find_match(contest *all, bench_matchup sides, size_t pairs_wanted)
{
    match *m = all->matches;
    while (m < all->matches + all->match_count && memcmp(&m->sides, &sides, sizeof sides) != 0)
        m++;
    if (m == all->matches + all->match_count) {
        all->match_count++;
        *m = (match){all, sides, pairs_wanted,
                     .pairs = {answer, m, all->count, BENCH_MAX_QUERIES, .threads = sides.threads}};
    }
    return m;
}

/* Only the bare solver has a call for batches. The other rivals answer them in a loop. Returns
 * false if the plan lacks either path. */
static bool matchup_of_use(bench_rival rival, bench_use use, unsigned paths, bench_matchup *sides)
{
    const bool has_batches = rival == RIVAL_BARE && paths >> PATH_CONSTRUCT_BATCH & 1;
    const bench_path against =
        use == USE_BATCH && has_batches ? PATH_CONSTRUCT_BATCH : bench_rival_paths[rival];
    *sides = (bench_matchup){{uses[use].path, against}, uses[use].output, uses[use].mode, 1};
    return paths >> uses[use].path & 1 && paths >> against & 1;
}

/* A row's path meets the table, or if it is the table's, the bare solver. */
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
    if (results->plan.wants_rows && results->plan.paths >> row.path & 1)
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
        while (THREADED_PATHS >> path & 1 && row.threads < results->plan.threads) {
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

/* Compares every byte of both sides' results on the first batch. The pairs compare a few bytes of
 * all that they time. */
static minebase_status check_first_batch(match *m, size_t count, mb_error *error)
{
    uint32_t checksums[SIDES];
    for (bench_side side = 0; side < SIDES; side++) {
        const bench_piece first = {side, 0, 0, MB_MIN(count, BENCH_BATCH)};
        const bench_pass pass = pass_of(m->contest, &m->sides, first);
        MB_TRY(bench_checksum(m->contest->workers, &pass, &checksums[side]));
    }
    m->checksum = checksums[SIDE_OURS];
    return m->checksum == checksums[SIDE_RIVAL] ? MINEBASE_OK : fail_for_difference(m, error);
}

/* Compares the table's answer to every query with the solver's. If they differ, verified answers
 * show which is wrong. A table that does not fit in memory would take too long. */
static minebase_status check_table(const contest *all, size_t count, mb_error *error)
{
    const bench_sources *const sources = all->workers->sources;
    if (mb_table_file(sources->table)->size.actual > MB_CACHE_BYTES)
        return MINEBASE_OK;
    static const bench_path rivals[] = {PATH_CONSTRUCT, PATH_CONSTRUCT_VERIFY};
    bench_pass pass = {PATH_TABLE, OUTPUT_ANSWER, MODE_THROUGHPUT, all->queries, count};
    uint64_t stored = 0;
    MB_TRY(bench_answer(all->workers, &pass, &stored));
    for (size_t i = 0; i < MB_COUNT(rivals); i++) {
        uint64_t solved = 0;
        pass.path = rivals[i];
        MB_TRY(bench_answer(all->workers, &pass, &solved));
        if (solved == stored)
            return i == 0 ? MINEBASE_OK
                          : MB_FAIL(error, MINEBASE_CHECK_FAILED, "the bare solver is wrong");
    }
    return MB_FAIL(error, MINEBASE_DAMAGED, "%s does not give the solver's answers", sources->path);
}

/* A match that wants fewer pairs than the most sits out some rounds. */
static minebase_status play(contest *all, bool is_threaded, mb_error *error)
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

static minebase_status check_and_play(contest *all, bench_workload workload, const bench_plan *plan,
                                      mb_error *error)
{
    MB_TRY(check_table(all, plan->count, error));
    for (match *m = all->matches; m < all->matches + all->match_count; m++)
        MB_TRY(check_first_batch(m, plan->count, error));
    bench_mix_queries(workload, plan->seed, all->queries, plan->count);
    MB_TRY(play(all, false, error));

    /* Threads come last, so that they disturb no other timing. They size their pieces from the
     * speed on one, since a tiny piece would show only how long they take to start. */
    for (match *m = all->matches; m < all->matches + all->match_count; m++) {
        bench_matchup alone = m->sides;
        alone.threads = 1;
        memmove(m->pairs.fastest, find_match(all, alone, ROW_PAIRS)->pairs.fastest,
                sizeof m->pairs.fastest);
    }
    return play(all, true, error);
}

static minebase_status run_contest(contest *all, bench_workload workload, bench_results *results,
                                   mb_error *error)
{
    bench_comparison(*const comparisons)[USES] = results->comparisons[workload];
    const bool is_main = workload == bench_main_workload(results);
    const match *compared[RIVALS][USES] = {{NULL}};
    for (bench_rival rival = 0; rival < RIVALS; rival++)
        for (bench_use use = 0; use < USES; use++)
            if (matchup_of_use(rival, use, results->plan.paths, &comparisons[rival][use].sides))
                compared[rival][use] = find_match(all, comparisons[rival][use].sides,
                                                  is_main ? BENCH_PAIRS : SIDE_WORKLOAD_PAIRS);
    bench_row *const first = &results->rows[results->row_count];
    plan_rows(results, workload);
    const bench_row *const end = &results->rows[results->row_count];
    for (const bench_row *row = first; row < end; row++)
        find_match(all, matchup_of_row(row), ROW_PAIRS);

    MB_TRY(check_and_play(all, workload, &results->plan, error));

    for (bench_rival rival = 0; rival < RIVALS; rival++)
        for (bench_use use = 0; use < USES; use++)
            if (compared[rival][use])
                comparisons[rival][use].outcome = bench_outcome_of(&compared[rival][use]->pairs);
    for (bench_row *row = first; row < end; row++) {
        const match *const m = find_match(all, matchup_of_row(row), ROW_PAIRS);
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
    contest all = {.count = bench_mixed_count(plan->count),
                   .workers = calloc((size_t)plan->threads, sizeof *all.workers)};
    all.queries = bench_new_queries(sources, workload, plan->seed, plan->count, all.count);
    minebase_status status = all.queries && all.workers ? MINEBASE_OK : MB_FAIL_MEMORY(error);
    for (int i = 0; all.workers && i < plan->threads; i++)
        all.workers[i].sources = sources;
    if (status == MINEBASE_OK)
        status = run_contest(&all, workload, results, error);
    for (int i = 0; all.workers && i < plan->threads; i++) {
        if (all.workers[i].error.message[0] != '\0')
            *error = all.workers[i].error;
        mb_prover_free(&all.workers[i].prover);
    }
    free(all.workers);
    free(all.queries);
    return status;
}
