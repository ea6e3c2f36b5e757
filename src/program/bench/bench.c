/* The order of the benchmark: set up every path, and then measure each workload. */
#include "bench/bench.h"

#include "bench/compare.h"
#include "bench/environment.h"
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

const bench_row *bench_find_row(const bench_results *results, bench_workload workload,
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

static minebase_status run_all(const bench_sources *sources, bench_results *results,
                               mb_error *error)
{
    if (results->plan.solver)
        return bench_compare_solver(sources, results, error);
    for (bench_workload workload = 0; workload < WORKLOADS; workload++)
        if (bench_set_has(results->plan.workloads, workload))
            MB_TRY(bench_compare_paths(sources, workload, results, error));
    return results->plan.paths & TABLE_PATHS ? bench_compare_counts(sources, results, error)
                                             : MINEBASE_OK;
}

minebase_status bench_run(const bench_plan *plan, bench_results *results, mb_error *error)
{
    *results = (bench_results){.plan = *plan};
    if (plan->threads == 0)
        results->plan.threads = mb_processors();
    results->cache_at_start = bench_cache_state(plan->table);
    const bench_load load = bench_load_now();
    bench_sources sources = {0};
    minebase_status status = bench_sources_open(&sources, results, error);
    if (status == MINEBASE_OK)
        status = run_all(&sources, results, error);
    bench_sources_close(&sources);
    results->others_load = bench_load_since(load);
    results->cache_at_end = bench_cache_state(plan->table);
    return status;
}
