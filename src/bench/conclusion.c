/* The benchmark in plain words, computed from the `answer` rows on one thread. */
#include <stdio.h>

#include "bench/report.h"

mb_words bench_duration(double ns)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; ns >= 999.5 && unit + 1 < MB_COUNT(units); unit++)
        ns /= 1000;
    mb_words words;
    snprintf(words.text, sizeof words.text, "%.*f %s", ns < 99.95 ? 1 : 0, ns, units[unit]);
    return words;
}

/* The table is weighed by its throughput on the first workload. */
static const bench_row *main_row(const bench_results *results, bench_path path)
{
    return bench_find(results, results->rows[0].workload, OUTPUT_ANSWER, path, MODE_THROUGHPUT);
}

bench_payback bench_payback_against(const bench_results *results, bench_path path,
                                    uint64_t *queries)
{
    const bench_row *const table = main_row(results, PATH_TABLE);
    const bench_row *const rival = main_row(results, path);
    if (table && rival && rival->ns_per_query <= table->ns_per_query)
        return PAYBACK_NEVER;
    if (!table || !rival || results->generate_seconds == 0)
        return PAYBACK_UNKNOWN;
    const double cost = (results->generate_seconds + results->load_seconds) * 1e9;
    *queries = (uint64_t)(cost / (rival->ns_per_query - table->ns_per_query)) + 1;
    return PAYBACK_AFTER;
}

static const bench_row *fastest(const bench_results *results, bench_workload workload,
                                bench_mode mode, const bench_row *but)
{
    const bench_row *best = NULL;
    for (bench_path path = 0; path < PATHS; path++) {
        const bench_row *const row = bench_find(results, workload, OUTPUT_ANSWER, path, mode);
        if (row && row != but && (!best || row->ns_per_query < best->ns_per_query))
            best = row;
    }
    return best;
}

static void name_winner(mb_buffer *out, const bench_results *results, bench_workload workload,
                        bench_mode mode)
{
    const bench_row *const first = fastest(results, workload, mode, NULL);
    const bench_row *const second = fastest(results, workload, mode, first);
    if (!first)
        return;
    mb_buffer_printf(out, "In %s on %s queries, %s %s %s a query", bench_mode_names[mode],
                     bench_workload_names[first->workload], bench_path_names[first->path],
                     second ? "wins at" : "takes", bench_duration(first->ns_per_query).text);
    if (second) {
        const double ratio = second->ns_per_query / first->ns_per_query;
        mb_buffer_printf(
            out, ", %.1fx as fast as %s%s", ratio, bench_path_names[second->path],
            ratio - 1 < (first->spread + second->spread) / 2 ? ", which is within the spread" : "");
    }
    mb_buffer_text(out, ".\n");
}

static void weigh_table(mb_buffer *out, const bench_results *results, bench_path path)
{
    const bench_row *const table = main_row(results, PATH_TABLE);
    const bench_row *const rival = main_row(results, path);
    if (!table || !rival)
        return;
    const double ratio = rival->ns_per_query / table->ns_per_query;
    mb_buffer_printf(out, "Against %s on %s queries, the table is %.1fx %s", bench_path_names[path],
                     bench_workload_names[table->workload], ratio > 1 ? ratio : 1 / ratio,
                     ratio > 1 ? "faster" : "slower");
    uint64_t queries = 0;
    if (!(SOLVER_PATHS >> path & 1))
        mb_buffer_text(out, ".\n");
    else if (bench_payback_against(results, path, &queries) == PAYBACK_AFTER)
        mb_buffer_printf(out, ": it has paid for itself after %s queries.\n",
                         mb_grouped(queries).text);
    else
        mb_buffer_text(out, ratio > 1 ? "; generating one this large was not timed.\n"
                                      : ": it never pays for itself.\n");
}

void bench_conclude(mb_buffer *out, const bench_results *results)
{
    for (bench_workload workload = 0; workload < WORKLOADS; workload++)
        for (bench_mode mode = 0; mode < MODES; mode++)
            name_winner(out, results, workload, mode);
    weigh_table(out, results, PATH_ROW_PER_CASE);
    if (results->generate_seconds > 0)
        mb_buffer_printf(out, "The table costs %s to generate on one thread, and %s to load.\n",
                         bench_duration(results->generate_seconds * 1e9).text,
                         bench_duration(results->load_seconds * 1e9).text);
    weigh_table(out, results, PATH_CONSTRUCT);
    weigh_table(out, results, PATH_CONSTRUCT_VERIFY);
}
