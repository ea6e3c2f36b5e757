/* The report for programs. */
#include <inttypes.h>

#include "bench/file_cache.h"
#include "bench/report.h"
#include "writers/json.h"

static void add_row(mb_buffer *out, const bench_row *row)
{
    mb_buffer_printf(out,
                     "    {\"workload\": \"%s\", \"path\": \"%s\", \"output\": \"%s\", "
                     "\"mode\": \"%s\", \"threads\": %d, \"queries\": %zu, "
                     "\"ns_per_query\": %.3f, \"spread\": %.4f, \"checksum\": %" PRIu32 "}",
                     bench_workload_names[row->workload], bench_path_names[row->path],
                     bench_output_names[row->output], bench_mode_names[row->mode], row->threads,
                     row->queries, row->time.median, bench_spread(row->time), row->checksum);
}

/* A number of queries, "never", or null if it is unknown. */
static void add_payback(mb_buffer *out, const bench_results *results, bench_rival rival)
{
    uint64_t queries = 0;
    const bench_payback payback = bench_payback_against(results, rival, &queries);
    mb_buffer_printf(out, "\"%s\": ", bench_path_names[bench_rival_paths[rival]]);
    if (payback == PAYBACK_AFTER)
        mb_buffer_number(out, queries);
    else
        mb_buffer_text(out, payback == PAYBACK_NEVER ? "\"never\"" : "null");
}

/* `names` has the workload, the output, the mode and the two paths. */
static void add_comparison(mb_buffer *out, const char *const names[5], bench_summary ratio,
                           const char **separator)
{
    mb_buffer_printf(out,
                     "%s    {\"workload\": \"%s\", \"output\": \"%s\", \"mode\": \"%s\", "
                     "\"path\": \"%s\", \"against\": \"%s\", "
                     "\"ratio\": %.6g, \"low\": %.6g, \"high\": %.6g}",
                     *separator, names[0], names[1], names[2], names[3], names[4], ratio.median,
                     ratio.low, ratio.high);
    *separator = ",\n";
}

static void add_comparisons(mb_buffer *out, const bench_results *results)
{
    const char *separator = "\n";
    for (bench_workload workload = 0; workload < WORKLOADS; workload++) {
        for (int i = 0; i < RIVALS * USES; i++) {
            const bench_comparison *const c = &results->comparisons[workload][i / USES][i % USES];
            const char *const names[] = {bench_workload_names[workload],
                                         bench_output_names[c->output], bench_mode_names[c->mode],
                                         bench_path_names[c->paths[SIDE_OURS]],
                                         bench_path_names[c->paths[SIDE_RIVAL]]};
            if (bench_has(&c->outcome))
                add_comparison(out, names, c->outcome.ratio, &separator);
        }
    }
    const char *const names[] = {bench_workload_names[bench_main_workload(results)], "count",
                                 "latency", "table", "compute"};
    if (bench_has(&results->counts))
        add_comparison(out, names, results->counts.ratio, &separator);
}

static void add_conclusion(mb_buffer *out, const bench_results *results)
{
    mb_buffer words = {0};
    bench_conclude(&words, results);
    mb_buffer_add(&words, "", 1);
    if (words.failed)
        out->failed = true;
    else
        json_add_string(out, span_of(words.data));
    mb_buffer_free(&words);
}

void bench_report_json(mb_buffer *out, const bench_results *results)
{
    const bench_setting setting = bench_describe_setting();
    mb_buffer_text(out, "{\n  \"machine\": ");
    json_add_string(out, span_of(setting.machine));
    mb_buffer_text(out, ",\n  \"build\": ");
    json_add_string(out, span_of(setting.build));
    mb_buffer_printf(out,
                     ",\n  \"max_rows\": %d,\n  \"max_cols\": %d,\n  \"count\": %zu,\n"
                     "  \"repeats\": %d,\n  \"file_cache\": \"%s\",\n"
                     "  \"file_cache_at_end\": \"%s\",\n  \"generate_seconds\": ",
                     results->largest.rows, results->largest.cols, results->plan.count,
                     BENCH_REPEATS, bench_cache_name(results->cached_at_start),
                     bench_cache_name(results->cached_at_end));
    if (results->generate_seconds > 0)
        mb_buffer_printf(out, "%.5g", results->generate_seconds);
    else
        mb_buffer_text(out, "null");
    mb_buffer_printf(out, ",\n  \"load_seconds\": %.5g,\n  \"payback_queries\": {",
                     results->load_seconds);
    add_payback(out, results, RIVAL_BARE);
    mb_buffer_text(out, ", ");
    add_payback(out, results, RIVAL_CHECKED);
    mb_buffer_text(out, "},\n  \"conclusion\": ");
    add_conclusion(out, results);
    mb_buffer_text(out, ",\n  \"comparisons\": [");
    add_comparisons(out, results);
    mb_buffer_text(out, "\n  ],\n  \"results\": [");
    for (size_t i = 0; i < results->row_count; i++) {
        mb_buffer_text(out, i > 0 ? ",\n" : "\n");
        add_row(out, &results->rows[i]);
    }
    mb_buffer_text(out, "\n  ]\n}\n");
}
