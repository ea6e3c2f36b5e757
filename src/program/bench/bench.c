/* The order of the benchmark: set up every path, then time each workload's rows and its
 * comparisons. The rows' repeats are interleaved, so that a slowdown affects all paths alike. */
#include "bench/bench.h"

#include "bench/compare.h"
#include "bench/file_cache.h"
#include "os/parallel.h"

const char *const bench_workload_names[] = {"uniform", "hot", "sequential", "file", NULL};
const char *const bench_output_names[] = {"answer", "text", NULL};
const char *const bench_mode_names[] = {"throughput", "latency", NULL};
const char *const bench_path_names[] = {
    "construct",           "construct_verify", "table",           "table_cold", "sql_view",
    "sqlite_row_per_case", "table_batch",      "construct_batch", "flat_array", NULL,
};

const bench_path bench_rival_paths[RIVALS] = {
    [RIVAL_CHECKED] = PATH_CONSTRUCT_VERIFY,
    [RIVAL_BARE] = PATH_CONSTRUCT,
    [RIVAL_SQLITE] = PATH_ROW_PER_CASE,
};

const bench_row *bench_find(const bench_results *results, bench_workload workload,
                            bench_output output, bench_path path, bench_mode mode)
{
    for (size_t i = 0; i < results->row_count; i++) {
        const bench_row *const row = &results->rows[i];
        if (row->workload == workload && row->output == output && row->path == path &&
            row->mode == mode && row->threads == 1)
            return row;
    }
    return NULL;
}

static void add_row(bench_results *results, bench_row row)
{
    if (results->plan.paths >> row.path & 1)
        results->rows[results->row_count++] = row;
}

static void plan_rows(bench_results *results, bench_workload workload)
{
    const bool is_first = results->row_count == 0;
    bench_row row = {.workload = workload, .threads = 1};
    for (row.output = 0; row.output < OUTPUTS; row.output++)
        for (row.path = 0; row.path < PATHS; row.path++)
            for (row.mode = 0; row.mode < MODES; row.mode++)
                add_row(results, row);

    for (bench_path path = 0; is_first && path < PATHS; path++) {
        row = (bench_row){.workload = workload, .path = path, .threads = 1};
        while (THREADED_PATHS >> path & 1 && row.threads < results->plan.threads) {
            row.threads = MB_MIN(row.threads * 2, results->plan.threads);
            add_row(results, row);
        }
    }
}

static minebase_status time_rows(bench_results *results, bench_harness *harness,
                                 bench_workload workload, mb_error *error)
{
    bench_row *const first = &results->rows[results->row_count];
    plan_rows(results, workload);
    const bench_row *const end = &results->rows[results->row_count];
    for (bench_row *row = first; row < end; row++)
        MB_TRY(bench_prepare_row(harness, row, error));
    for (int repeat = 0; repeat < BENCH_REPEATS; repeat++)
        for (bench_row *row = first; row < end; row++)
            MB_TRY(bench_time_row(harness, row, repeat, error));
    for (bench_row *row = first; row < end; row++)
        row->time = bench_summarise(row->ns, BENCH_REPEATS);
    return MINEBASE_OK;
}

static minebase_status run_workload(bench_results *results, bench_harness *harness,
                                    bench_workload workload, mb_error *error)
{
    if (workload == WORKLOAD_FILE)
        memcpy(harness->queries, harness->sources->file_queries.data,
               harness->count * sizeof *harness->queries);
    else
        bench_make_queries(workload, results->largest, results->plan.seed, harness->queries,
                           harness->count);
    if (results->plan.paths >> PATH_TABLE & 1)
        MB_TRY(bench_check_table(harness, error));
    if (results->plan.wants_rows)
        MB_TRY(time_rows(results, harness, workload, error));
    return bench_compare_paths(harness, workload, results, error);
}

static minebase_status run_all(bench_results *results, bench_sources *sources,
                               bench_harness *harness, mb_error *error)
{
    MB_TRY(bench_sources_open(sources, results, error));
    MB_TRY(bench_harness_init(harness, sources, &results->plan, error));
    for (bench_workload workload = 0; workload < WORKLOADS; workload++)
        if (results->plan.workloads >> workload & 1)
            MB_TRY(run_workload(results, harness, workload, error));
    return results->plan.paths & TABLE_PATHS ? bench_compare_counts(sources, results, error)
                                             : MINEBASE_OK;
}

minebase_status bench_run(const bench_plan *plan, bench_results *results, mb_error *error)
{
    *results = (bench_results){.plan = *plan};
    if (plan->threads == 0)
        results->plan.threads = mb_processors();
    results->cached_at_start = bench_cached_share(plan->table);
    bench_sources sources = {0};
    bench_harness harness = {0};
    const minebase_status status = run_all(results, &sources, &harness, error);
    bench_harness_free(&harness);
    bench_sources_close(&sources);
    results->cached_at_end = bench_cached_share(plan->table);
    return status;
}
