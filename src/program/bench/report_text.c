/* The report for people. */
#include <inttypes.h>

#include "bench/report.h"

static void add_figure(mb_buffer *out, const bench_row *row)
{
    mb_buffer_printf(out, " %10s %5.0f%%", bench_duration(row->time.median).text,
                     bench_spread(row->time) * 100);
}

static void add_main_rows(mb_buffer *out, const bench_results *results)
{
    const bench_row *above = NULL;
    for (size_t i = 0; i < results->row_count; i++) {
        const bench_row *const row = &results->rows[i];
        if (row->threads > 1 || row->mode != MODE_THROUGHPUT)
            continue;
        if (!above || above->workload != row->workload || above->output != row->output) {
            mb_buffer_printf(out, "\n%-10s %-10s %10s %6s %10s %6s %10s  %s\n",
                             bench_workload_names[row->workload], bench_output_names[row->output],
                             "throughput", "spread", "latency", "spread", "queries", "checksum");
        }
        above = row;
        mb_buffer_printf(out, "  %-19s", bench_path_names[row->path]);
        add_figure(out, row);
        add_figure(out,
                   bench_find_row(results, row->workload, row->output, row->path, MODE_LATENCY));
        mb_buffer_printf(out, " %10s  %08" PRIx32 "\n", mb_grouped(row->queries).text,
                         row->checksum);
    }
}

static void add_scaling_rows(mb_buffer *out, const bench_results *results)
{
    bool has_heading = false;
    for (size_t i = 0; i < results->row_count; i++) {
        const bench_row *const row = &results->rows[i];
        if (row->threads == 1)
            continue;
        if (!has_heading)
            mb_buffer_printf(out, "\n%-10s %-10s %10s %6s %10s %17s\n",
                             bench_workload_names[row->workload], bench_output_names[row->output],
                             "throughput", "spread", "threads", "against 1 thread");
        has_heading = true;
        const bench_row *const one =
            bench_find_row(results, row->workload, row->output, row->path, row->mode);
        mb_buffer_printf(out, "  %-19s", bench_path_names[row->path]);
        add_figure(out, row);
        mb_buffer_printf(out, " %10d %16.2fx\n", row->threads, one->time.median / row->time.median);
    }
}

/* The comparisons for every workload but the main one, which the verdict covers. */
static void add_other_comparisons(mb_buffer *out, const bench_results *results)
{
    const unsigned paths = results->plan.paths;
    if (!(paths & TABLE_PATHS) || !(paths & VERDICT_PATHS & ~(unsigned)TABLE_PATHS))
        return;
    for (bench_workload workload = bench_main_workload(results) + 1; workload < WORKLOADS;
         workload++) {
        if (!bench_set_has(results->plan.workloads, workload))
            continue;
        mb_buffer_printf(out, "\n%s, in pairs\n", bench_workload_names[workload]);
        for (bench_rival rival = 0; rival < RIVALS; rival++)
            bench_add_rival(out, results, workload, rival);
    }
}

void bench_report_text(mb_buffer *out, const bench_results *results)
{
    const bench_environment environment = bench_describe_environment();
    const bench_plan *const plan = &results->plan;
    mb_buffer_printf(out, "Machine  %s\nBuild    %s\nTable    up to %dx%d, %s\n",
                     environment.machine, environment.build, results->largest.rows,
                     results->largest.cols,
                     mb_counted(mb_case_count(results->largest), "case").text);
    mb_buffer_printf(out, "Method   %s %s", mb_grouped(plan->count).text,
                     plan->count == 1 ? "query" : "queries");
    if (!plan->queries)
        mb_buffer_printf(out, ", seed %" PRIu64, plan->seed);
    mb_buffer_text(out, "; median time a query, on one thread\n");
    add_main_rows(out, results);
    add_scaling_rows(out, results);
    add_other_comparisons(out, results);
    mb_buffer_printf(
        out, "\nThe system's file cache was %s for the table at the start, and %s at the end.\n",
        results->cache_at_start, results->cache_at_end);
    if (bench_set_has(plan->paths, PATH_TABLE_COLD))
        mb_buffer_text(out, "table_cold opens, looks up once and closes.\n");
    mb_buffer_text(out, "\n");
    bench_conclude(out, results);
}
