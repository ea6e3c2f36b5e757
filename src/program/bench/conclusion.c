/* The verdict in plain words. It calls a side faster only if another run should agree. */
#include <math.h>
#include <stdio.h>

#include "bench/report.h"

const char *const bench_rival_labels[RIVALS] = {
    [RIVAL_CHECKED] = "the solver with its checks",
    [RIVAL_BARE] = "the bare solver",
    [RIVAL_SQLITE] = "SQLite with a row for each case",
};

const char *const bench_use_labels[USES] = {
    [USE_ANSWER] = "for the answer alone",
    [USE_TEXT] = "for the board as text",
    [USE_BATCH] = "for answers in batches",
    [USE_LATENCY] = "waiting for each answer",
};

static const char *const rival_notes[RIVALS] = {
    [RIVAL_CHECKED] = ", whose answers are as sure as the stored ones",
    [RIVAL_BARE] = ", which checks nothing",
    [RIVAL_SQLITE] = "",
};

const char *const bench_workload_labels[WORKLOADS] = {
    [WORKLOAD_UNIFORM] = "drawn at random",
    [WORKLOAD_HOT] = "drawn from four shapes",
    [WORKLOAD_SEQUENTIAL] = "taken in order",
    [WORKLOAD_FILE] = "from your file",
};

mb_string bench_duration(double ns)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; ns >= 999.5 && unit + 1 < MB_COUNT(units); unit++)
        ns /= 1000;
    mb_string string;
    snprintf(string.text, sizeof string.text, "%.*f %s", ns < 99.95 ? 1 : 0, ns, units[unit]);
    return string;
}

static double round_to_digits(double number, int digits)
{
    const double unit = pow(10, floor(log10(number)) + 1 - digits);
    return round(number / unit) * unit;
}

/* Three digits, or four where three would hide which side of 1 it is on. */
static mb_string ratio_text(double ratio)
{
    if (ratio >= 99.95)
        return mb_grouped((uint64_t)round_to_digits(ratio, 3));
    mb_string string;
    const int decimals = ratio >= 9.995 ? 1 : fabs(ratio - 1) < 0.005 ? 3 : 2;
    snprintf(string.text, sizeof string.text, "%.*f", decimals, ratio);
    return string;
}

/* An interval covers only the noise within a run. From one run to the next, a ratio moves by about
 * 15%, so a smaller difference is no lead. */
static bool is_level(bench_summary ratio)
{
    const double noise = 1.15;
    return ratio.median < noise && 1 / ratio.median < noise;
}

bench_lead bench_lead_of(bench_summary ratio)
{
    if (is_level(ratio))
        return LEAD_NONE;
    return ratio.low > 1 ? LEAD_OURS : ratio.high < 1 ? LEAD_RIVAL : LEAD_NONE;
}

mb_string bench_lead_text(bench_summary ratio)
{
    const bench_lead lead = bench_lead_of(ratio);
    if (lead == LEAD_RIVAL)
        ratio = (bench_summary){1 / ratio.median, 1 / ratio.high, 1 / ratio.low};
    mb_string string;
    snprintf(string.text, sizeof string.text, "%.13s%s (%.13s to %.13s)",
             lead == LEAD_NONE ? "" : ratio_text(ratio.median).text,
             is_level(ratio)     ? "level"
             : lead == LEAD_NONE ? "too close to call"
             : lead == LEAD_OURS ? "x faster"
                                 : "x slower",
             ratio_text(ratio.low).text, ratio_text(ratio.high).text);
    return string;
}

mb_string bench_counts_label(const bench_results *results)
{
    mb_string string = {"for your small cases"};
    if (results->counted_side > 0)
        snprintf(string.text, sizeof string.text, "for boards of %dx%d", results->counted_side,
                 results->counted_side);
    return string;
}

static uint64_t queries_to_repay(double cost_ns, const bench_outcome *outcome)
{
    const double saving = outcome->ns[SIDE_RIVAL].median * (1 - 1 / outcome->ratio.median);
    return (uint64_t)(MB_MAX(cost_ns, 0) / saving) + 1;
}

bench_payback bench_payback_of(const bench_results *results, const bench_outcome *outcome,
                               double start_ns)
{
    bench_payback payback = {.lead = bench_is_measured(outcome) ? bench_lead_of(outcome->ratio)
                                                                : LEAD_NONE};
    if (payback.lead == LEAD_OURS)
        payback.if_existing = queries_to_repay(start_ns, outcome);
    if (payback.lead == LEAD_OURS && results->generate_seconds > 0)
        payback.if_generated =
            queries_to_repay(start_ns + results->generate_seconds * 1e9, outcome);
    return payback;
}

bench_payback bench_payback_against(const bench_results *results, bench_rival rival)
{
    return bench_payback_of(
        results, &results->comparisons[bench_main_workload(results)][rival][USE_ANSWER].outcome,
        results->load_seconds * 1e9);
}

static mb_string rounded(uint64_t queries)
{
    return mb_grouped((uint64_t)llround(round_to_digits((double)queries, 2)));
}

void bench_add_payback(mb_buffer *out, const char *timing, bench_payback payback)
{
    const uint64_t first = payback.if_generated > 0 ? payback.if_generated : payback.if_existing;
    mb_buffer_printf(out, "%s, the table ", timing);
    if (payback.lead != LEAD_OURS) {
        mb_buffer_text(out,
                       payback.lead == LEAD_RIVAL ? "never pays off." : "has no lead to pay off.");
        return;
    }
    if (first == 1)
        mb_buffer_text(out, "pays off at once");
    else
        mb_buffer_printf(out, "pays off after about %s queries", rounded(first).text);
    if (payback.if_generated == 0)
        mb_buffer_text(out, " if it already exists.");
    else if (first == 1)
        mb_buffer_text(out, ", whether or not it already exists.");
    else
        mb_buffer_printf(out, ", or %s if it already exists.",
                         payback.if_existing == 1 ? "at once" : rounded(payback.if_existing).text);
}

void bench_add_method(mb_buffer *out, const bench_results *results)
{
    if (results->generate_seconds > 0)
        mb_buffer_printf(out, "Generating the table takes %s on one thread. ",
                         bench_duration(results->generate_seconds * 1e9).text);
    mb_buffer_text(out, "In brackets is a 95% interval, for this run alone.\n");
}

/* How the table does against a rival over all the uses, or NULL if none was measured. */
static const char *overall_result(const bench_comparison comparisons[USES])
{
    int leads[LEADS] = {0};
    for (bench_use use = 0; use < USES; use++)
        if (bench_is_measured(&comparisons[use].outcome))
            leads[bench_lead_of(comparisons[use].outcome.ratio)]++;
    if (leads[LEAD_OURS] && leads[LEAD_RIVAL])
        return "wins some and loses some against";
    if (leads[LEAD_OURS])
        return leads[LEAD_NONE] ? "beats or matches" : "beats";
    if (leads[LEAD_RIVAL])
        return leads[LEAD_NONE] ? "at best matches" : "loses to";
    return leads[LEAD_NONE] ? "is about as fast as" : NULL;
}

bool bench_add_headline(mb_buffer *out, const bench_results *results)
{
    int named = 0;
    for (bench_rival rival = 0; rival < RIVALS && named < 2; rival++) {
        const char *const result =
            overall_result(results->comparisons[bench_main_workload(results)][rival]);
        if (result) {
            mb_buffer_printf(out, "%s %s %s", named == 0 ? "The table" : ", and", result,
                             bench_rival_labels[rival]);
            named++;
        }
    }
    mb_buffer_text(out, named > 0 ? "."
                                  : "For a verdict, --path needs table or table_batch, and a rival "
                                    "such as construct.");
    return named > 0;
}

void bench_add_scope(mb_buffer *out, const bench_results *results)
{
    mb_buffer_printf(out, "That is for %s %s, with a table up to %dx%d, on one thread.",
                     mb_counted(results->plan.count, "case").text,
                     bench_workload_labels[bench_main_workload(results)], results->largest.rows,
                     results->largest.cols);
}

void bench_add_caveats(mb_buffer *out, const bench_results *results)
{
    enum { BUSY_PERCENT = 20, MAX_CACHED_QUERIES = 4096 }; /* 256 kB, at a cache line each */
    const int percent = (int)(results->others_load * 100);
    if (percent >= BUSY_PERCENT)
        mb_buffer_printf(out,
                         "The machine was busy: other programs used %d%% of its processors, which "
                         "can shift a ratio.\n",
                         MB_MIN(percent, 100));
    if (results->plan.queries && results->plan.count <= MAX_CACHED_QUERIES)
        mb_buffer_printf(out,
                         "Queries are drawn at random from your %s, few enough to stay in the "
                         "processor's cache.\n",
                         mb_counted(results->plan.count, "case").text);
}

static void add_outcome(mb_buffer *out, const char *use, const bench_outcome *outcome)
{
    mb_buffer_printf(out, "  %-24s %-36s %7s against %s\n", use,
                     bench_lead_text(outcome->ratio).text,
                     bench_duration(outcome->ns[SIDE_OURS].median).text,
                     bench_duration(outcome->ns[SIDE_RIVAL].median).text);
}

void bench_add_rival(mb_buffer *out, const bench_results *results, bench_workload workload,
                     bench_rival rival)
{
    const bench_comparison *const comparisons = results->comparisons[workload][rival];
    if (overall_result(comparisons))
        mb_buffer_printf(out, "Against %s%s, the table is:\n", bench_rival_labels[rival],
                         rival_notes[rival]);
    for (bench_use use = 0; use < USES; use++)
        if (bench_is_measured(&comparisons[use].outcome))
            add_outcome(out, bench_use_labels[use], &comparisons[use].outcome);
}

static void add_payback(mb_buffer *out, const bench_results *results, bench_rival rival)
{
    const bench_payback payback = bench_payback_against(results, rival);
    if (payback.lead == LEAD_NONE)
        return;
    bench_add_payback(out, "  For the answer alone", payback);
    mb_buffer_text(out, "\n");
}

static void add_counts(mb_buffer *out, const bench_results *results)
{
    if (bench_is_measured(&results->counts)) {
        mb_buffer_text(out, "Against computing how many layouts win, a stored count is:\n");
        add_outcome(out, bench_counts_label(results).text, &results->counts);
    } else {
        mb_buffer_text(out, "A table wins most with counts of winning layouts, and this one has "
                            "none.\n  To add them, run its 'minebase generate' command again with "
                            "--counts 9.\n");
    }
}

void bench_conclude(mb_buffer *out, const bench_results *results)
{
    const bool has_verdict = bench_add_headline(out, results);
    mb_buffer_text(out, "\n");
    if (!has_verdict)
        return;
    bench_add_scope(out, results);
    mb_buffer_text(out, "\n");
    bench_add_caveats(out, results);
    mb_buffer_text(out, "\n");
    for (bench_rival rival = 0; rival < RIVALS; rival++) {
        bench_add_rival(out, results, bench_main_workload(results), rival);
        if (rival != RIVAL_SQLITE)
            add_payback(out, results, rival);
    }
    if (results->skipped_copying_paths)
        mb_buffer_text(out, "At this size, sqlite_row_per_case and flat_array run only if --path "
                            "names them.\n");
    add_counts(out, results);
    bench_add_method(out, results);
}
