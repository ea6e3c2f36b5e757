/* The benchmark's results as text, JSON and a chart. */
#ifndef MB_BENCH_REPORT_H
#define MB_BENCH_REPORT_H

#include "base/buffer.h"
#include "base/words.h"
#include "bench/bench.h"

void bench_report_text(mb_buffer *out, const bench_results *results);
void bench_report_json(mb_buffer *out, const bench_results *results);
void bench_report_plot(mb_buffer *out, const bench_results *results);

/* Shared by the three reports. */

/* Printable ASCII, with nothing that XML would need escaped. */
typedef struct {
    char machine[256];
    char build[512];
} bench_setting;

bench_setting bench_describe_setting(void);

/* The verdict: all of the short report, and the end of the long one. */
void bench_conclude(mb_buffer *out, const bench_results *results);

/* Its parts. The first two are one sentence each, without a newline. The headline is false if
 * nothing was compared, and then says so. */
bool bench_add_headline(mb_buffer *out, const bench_results *results);
void bench_add_scope(mb_buffer *out, const bench_results *results);
void bench_add_rival(mb_buffer *out, const bench_results *results, bench_workload workload,
                     bench_rival rival);

extern const char *const bench_rival_words[RIVALS];
extern const char *const bench_use_words[USES];

/* Which boards were counted, in the manner of bench_use_words. */
mb_words bench_counted_text(const bench_results *results);

typedef enum { LEAD_NONE, LEAD_OURS, LEAD_RIVAL, LEADS } bench_lead;

static inline bench_lead bench_lead_of(bench_summary ratio)
{
    return ratio.low > 1 ? LEAD_OURS : ratio.high < 1 ? LEAD_RIVAL : LEAD_NONE;
}

/* 1.31x slower (1.28 to 1.35), or too close to call (0.98 to 1.03) */
mb_words bench_lead_text(bench_summary ratio);

typedef enum { PAYBACK_UNKNOWN, PAYBACK_NEVER, PAYBACK_AFTER } bench_payback;

/* Whether generating and loading the table is repaid against a rival, and after how many queries.
 * It is unknown if something was not measured, or is too close to call. */
bench_payback bench_payback_against(const bench_results *results, bench_rival rival,
                                    uint64_t *queries);

/* The top of the chart, below its title, and where that part ends. */
void bench_draw_verdict(mb_buffer *out, const bench_results *results);
int bench_verdict_height(const bench_results *results);

/* 4.2 ns, 310 ns, 12 us */
mb_words bench_duration(double ns);

#endif
