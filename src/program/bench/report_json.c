/* The report for programs. */
#include <inttypes.h>

#include "bench/report.h"
#include "writers/json.h"

/* Appends the text, which is not empty, as a JSON string, and frees it. */
static void add_and_free(mb_buffer *out, mb_buffer *text)
{
    out->failed |= text->failed;
    if (!text->failed)
        json_add_string(out, (span){text->data, text->size});
    mb_buffer_free(text);
}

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
static void add_payback(mb_buffer *out, const char *key, bench_payback payback)
{
    mb_buffer_printf(out, "\"%s\": ", key);
    if (payback.if_generated > 0)
        mb_buffer_number(out, payback.if_generated);
    else
        mb_buffer_text(out, payback.lead == LEAD_RIVAL ? "\"never\"" : "null");
}

/* A byte that is not UTF-8 becomes \xNN, since JSON cannot hold it. */
static void add_command(mb_buffer *out, const char *command)
{
    mb_buffer text = {0};
    for (char escaped[MB_ESCAPE_BYTES]; *command != '\0';)
        if ((uint8_t)*command < 0x80)
            mb_buffer_add(&text, command++, 1);
        else
            mb_buffer_add(&text, escaped, mb_escape_next(&command, true, escaped));
    add_and_free(out, &text);
}

static void add_solver(mb_buffer *out, const bench_results *results)
{
    const bench_solver *const solver = &results->solver;
    const bench_outcome *const outcome = &solver->outcome;
    mb_buffer_text(out, ",\n  \"solver\": {\"command\": ");
    add_command(out, results->plan.solver);
    mb_buffer_printf(out,
                     ", \"queries\": %zu, \"start_ns\": %.0f, \"ns_per_query\": %.3f, "
                     "\"table_start_ns\": %.0f, \"table_ns_per_query\": %.3f, "
                     "\"ratio\": %.6g, \"low\": %.6g, \"high\": %.6g, ",
                     solver->queries, solver->start_ns[SIDE_RIVAL], outcome->ns[SIDE_RIVAL].median,
                     solver->start_ns[SIDE_OURS], outcome->ns[SIDE_OURS].median,
                     outcome->ratio.median, outcome->ratio.low, outcome->ratio.high);
    /* `payback_queries` is a number or "never", and cannot say "too close to call". So it is
     * decided by the median ratio alone. */
    bench_outcome estimate = *outcome;
    estimate.ratio.low = estimate.ratio.high = estimate.ratio.median;
    const bench_payback payback = bench_payback_of(results, &estimate, bench_extra_start(solver));
    add_payback(out, "payback_queries",
                payback.lead == LEAD_OURS ? payback : (bench_payback){.lead = LEAD_RIVAL});
    mb_buffer_text(out, "}");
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
            const char *const names[] = {
                bench_workload_names[workload], bench_output_names[c->sides.output],
                bench_mode_names[c->sides.mode], bench_path_names[c->sides.paths[SIDE_OURS]],
                bench_path_names[c->sides.paths[SIDE_RIVAL]]};
            if (bench_is_measured(&c->outcome))
                add_comparison(out, names, c->outcome.ratio, &separator);
        }
    }
    const char *const names[] = {bench_workload_names[bench_main_workload(results)], "count",
                                 "latency", "table", "compute"};
    if (bench_is_measured(&results->counts))
        add_comparison(out, names, results->counts.ratio, &separator);
}

void bench_report_json(mb_buffer *out, const bench_results *results)
{
    const bench_environment environment = bench_describe_environment();
    mb_buffer_text(out, "{\n  \"machine\": ");
    json_add_string(out, span_of(environment.machine));
    mb_buffer_text(out, ",\n  \"build\": ");
    json_add_string(out, span_of(environment.build));
    mb_buffer_printf(out,
                     ",\n  \"max_rows\": %d,\n  \"max_cols\": %d,\n  \"count\": %zu,\n"
                     "  \"file_cache\": \"%s\",\n"
                     "  \"file_cache_at_end\": \"%s\",\n  \"generate_seconds\": ",
                     results->largest.rows, results->largest.cols,
                     results->plan.solver ? results->solver.queries : results->plan.count,
                     results->cache_at_start, results->cache_at_end);
    if (results->generate_seconds > 0)
        mb_buffer_printf(out, "%.5g", results->generate_seconds);
    else
        mb_buffer_text(out, "null");
    mb_buffer_printf(out, ",\n  \"load_seconds\": %.5g,\n  \"payback_queries\": {",
                     results->load_seconds);
    add_payback(out, bench_path_names[PATH_CONSTRUCT], bench_payback_against(results, RIVAL_BARE));
    mb_buffer_text(out, ", ");
    add_payback(out, bench_path_names[PATH_CONSTRUCT_VERIFY],
                bench_payback_against(results, RIVAL_CHECKED));
    mb_buffer_text(out, "},\n  \"conclusion\": ");
    mb_buffer conclusion = {0};
    (results->plan.solver ? bench_conclude_solver : bench_conclude)(&conclusion, results);
    add_and_free(out, &conclusion);
    if (results->plan.solver)
        add_solver(out, results);
    mb_buffer_text(out, ",\n  \"comparisons\": [");
    add_comparisons(out, results);
    mb_buffer_text(out, "\n  ],\n  \"results\": [");
    for (size_t i = 0; i < results->row_count; i++) {
        mb_buffer_text(out, i > 0 ? ",\n" : "\n");
        add_row(out, &results->rows[i]);
    }
    mb_buffer_text(out, "\n  ]\n}\n");
}
