/* The benchmark's results as text, JSON and a chart. */
#ifndef MB_BENCH_REPORT_H
#define MB_BENCH_REPORT_H

#include "base/buffer.h"
#include "base/humanize.h"
#include "bench/bench.h"
#include "bench/environment.h"

void bench_report_text(mb_buffer *out, const bench_results *results);
void bench_report_json(mb_buffer *out, const bench_results *results);
void bench_report_plot(mb_buffer *out, const bench_results *results);

/* Shared by the three reports. */

/* The verdict: all of the short report, and the end of the long one. */
void bench_conclude(mb_buffer *out, const bench_results *results);

/* The same for a user's solver, in at most ten lines, and its chart. */
void bench_conclude_solver(mb_buffer *out, const bench_results *results);
void bench_plot_solver(mb_buffer *out, const bench_results *results);

/* A line for each reason to doubt the verdict: a busy machine, or few queries. */
void bench_add_caveats(mb_buffer *out, const bench_results *results);

/* Other parts of the verdict. The first two are one sentence each, without a newline. If nothing
 * was compared, the headline says so and returns false. */
bool bench_add_headline(mb_buffer *out, const bench_results *results);
void bench_add_scope(mb_buffer *out, const bench_results *results);
void bench_add_rival(mb_buffer *out, const bench_results *results, bench_workload workload,
                     bench_rival rival);

extern const char *const bench_rival_labels[RIVALS];
extern const char *const bench_use_labels[USES];
extern const char *const bench_workload_labels[WORKLOADS];

/* Such as "for boards of 9x9". */
mb_string bench_counts_label(const bench_results *results);

/* Which side is clearly the faster, if either. */
typedef enum { LEAD_NONE, LEAD_OURS, LEAD_RIVAL, LEADS } bench_lead;

bench_lead bench_lead_of(bench_summary ratio);

/* 1.31x slower (1.28 to 1.35), level (1.02 to 1.04), or too close to call (0.90 to 1.50) */
mb_string bench_lead_text(bench_summary ratio);

/* After how many queries the table has paid off. That is 0 unless it has the lead. */
typedef struct {
    bench_lead lead;
    uint64_t if_generated; /* also 0 if generating was not timed */
    uint64_t if_existing;
} bench_payback;

/* `start_ns` is how much longer the table takes to start than its rival. */
bench_payback bench_payback_of(const bench_results *results, const bench_outcome *outcome,
                               double start_ns);

/* The payback against that rival, for USE_ANSWER in the main workload. */
bench_payback bench_payback_against(const bench_results *results, bench_rival rival);

/* One sentence without a newline. It starts with `timing`, which says what the payback is for. */
void bench_add_payback(mb_buffer *out, const char *timing, bench_payback payback);

/* A verdict's last line. */
void bench_add_method(mb_buffer *out, const bench_results *results);

/* Draws the verdict below the chart's title. The height includes that title. */
void bench_draw_verdict(mb_buffer *out, const bench_results *results);
int bench_verdict_height(const bench_results *results);

/* 4.2 ns, 310 ns, 12 us */
mb_string bench_duration(double ns);

#endif
