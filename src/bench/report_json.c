/* The report for programs. */
#include <jansson.h>

#include "bench/report.h"

static json_t *row_as_json(const bench_row *row)
{
    return json_pack("{ss ss ss ss si sI sf sf sI}", "workload",
                     bench_workload_names[row->workload], "path", bench_path_names[row->path],
                     "output", bench_output_names[row->output], "mode", bench_mode_names[row->mode],
                     "threads", row->threads, "queries", (json_int_t)row->queries, "ns_per_query",
                     row->ns_per_query, "spread", row->spread, "checksum",
                     (json_int_t)row->checksum);
}

/* A number of queries, "never", or null if it was not measured. */
static json_t *payback_as_json(const bench_results *results, bench_path path)
{
    uint64_t queries = 0;
    const bench_payback payback = bench_payback_against(results, path, &queries);
    if (payback == PAYBACK_AFTER)
        return json_integer((json_int_t)queries);
    return payback == PAYBACK_NEVER ? json_string("never") : json_null();
}

static int append(const char *bytes, size_t size, void *out)
{
    mb_buffer_add(out, bytes, size);
    return 0;
}

void bench_report_json(mb_buffer *out, const bench_results *results)
{
    json_t *const rows = json_array();
    for (size_t i = 0; i < results->row_count; i++)
        out->failed |= json_array_append_new(rows, row_as_json(&results->rows[i])) != 0;
    mb_buffer words = {0};
    bench_conclude(&words, results);
    const bench_setting setting = bench_describe_setting();
    const double generate = results->generate_seconds;

    json_t *const report = json_pack(
        "{ss ss si si sI si ss so sf s{so so} ss% so}", "machine", setting.machine, "build",
        setting.build, "max_rows", results->largest.rows, "max_cols", results->largest.cols,
        "count", (json_int_t)results->plan.count, "repeats", BENCH_REPEATS, "file_cache", "warm",
        "generate_seconds", generate > 0 ? json_real(generate) : json_null(), "load_seconds",
        results->load_seconds, "payback_queries", "construct",
        payback_as_json(results, PATH_CONSTRUCT), "construct_verify",
        payback_as_json(results, PATH_CONSTRUCT_VERIFY), "conclusion", words.data, words.size,
        "results", rows);
    out->failed |= words.failed || json_dump_callback(report, append, out,
                                                      JSON_INDENT(2) | JSON_REAL_PRECISION(5)) != 0;
    mb_buffer_text(out, "\n");
    json_decref(report);
    mb_buffer_free(&words);
}
