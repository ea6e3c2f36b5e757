/* The table against its rivals. The comparisons take turns, a pair each, so that every one of them
 * spans the whole run. */
#include "base/random.h"
#include "bench/compare.h"

enum {
    SHUFFLED_BLOCK = 256,
    MIN_PIECE = 1024, /* fewer queries are repeated, so that reading the clock costs little */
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
    bench_harness *harness;
    bench_comparison *comparison;
    bench_pairs pairs;
} match;

/* Only the bare solver has a call for batches. The other rivals answer them in a loop. */
static bench_path path_of(bench_rival rival, bench_use use, unsigned paths)
{
    if (rival == RIVAL_BARE && use == USE_BATCH && paths >> PATH_CONSTRUCT_BATCH & 1)
        return PATH_CONSTRUCT_BATCH;
    return bench_rival_paths[rival];
}

static bench_pass pass_of(const match *m, bench_side side, size_t first, size_t count)
{
    const bench_comparison *const c = m->comparison;
    return (bench_pass){c->paths[side], c->output, c->mode, m->harness->queries + first, count};
}

static minebase_status answer(void *context, bench_side side, size_t first, size_t count,
                              uint64_t *sum)
{
    const match *const m = context;
    const bench_pass pass = pass_of(m, side, first, count);
    return bench_answer(&m->harness->workers[0], &pass, sum);
}

/* So that a short piece has the same mix of cases as the whole, even if that is in order. */
static void shuffle_blocks(bench_query *queries, size_t count)
{
    mb_random random = {1};
    for (int left = (int)(count / SHUFFLED_BLOCK); left > 1; left--) {
        bench_query *const last = queries + (size_t)(left - 1) * SHUFFLED_BLOCK;
        bench_query *const other =
            queries + (size_t)mb_random_below(&random, left) * SHUFFLED_BLOCK;
        for (size_t i = 0; i < SHUFFLED_BLOCK; i++) {
            const bench_query moved = last[i];
            last[i] = other[i];
            other[i] = moved;
        }
    }
}

static minebase_status check_sides(const match *m, size_t count, mb_error *error)
{
    for (bench_side side = 0; side < SIDES; side++)
        MB_TRY(bench_check_pass(m->harness, pass_of(m, side, 0, count), &(uint32_t){0}, error));
    return MINEBASE_OK;
}

/* If the sides differ, checking all the queries shows which is wrong. */
static minebase_status add_pair(match *m, mb_error *error)
{
    const minebase_status status = bench_add_pair(&m->pairs);
    if (m->pairs.differ) {
        MB_TRY(check_sides(m, m->harness->count, error));
        return MB_FAIL(error, status, "two paths gave different answers, but only once");
    }
    if (status != MINEBASE_OK)
        *error = m->harness->workers[0].error;
    return status;
}

minebase_status bench_compare_paths(bench_harness *harness, bench_workload workload,
                                    bench_results *results, mb_error *error)
{
    const unsigned paths = results->plan.paths;
    match matches[RIVALS * USES];
    match *end = matches;
    for (bench_rival rival = 0; rival < RIVALS; rival++) {
        for (bench_use use = 0; use < USES; use++) {
            const bench_path against = path_of(rival, use, paths);
            if (!(paths >> uses[use].path & 1 && paths >> against & 1))
                continue;
            bench_comparison *const c = &results->comparisons[workload][rival][use];
            *c = (bench_comparison){.paths = {uses[use].path, against},
                                    .output = uses[use].output,
                                    .mode = uses[use].mode};
            *end = (match){harness, c,
                           .pairs = {.answer = answer,
                                     .context = end,
                                     .queries = harness->count,
                                     .max_piece = MB_MAX(harness->count, MIN_PIECE)}};
            end++;
        }
    }

    shuffle_blocks(harness->queries, harness->count);
    for (match *m = matches; m < end; m++)
        MB_TRY(check_sides(m, MB_MIN(harness->count, MIN_PIECE), error));
    for (int pair = 0; pair < BENCH_PAIRS; pair++)
        for (match *m = matches; m < end; m++)
            MB_TRY(add_pair(m, error));
    for (match *m = matches; m < end; m++)
        m->comparison->outcome = bench_outcome_of(&m->pairs);
    return MINEBASE_OK;
}
