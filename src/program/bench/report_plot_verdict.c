/* The top of the chart: the verdict, with each ratio and its interval on a logarithmic scale. */
#include <math.h>
#include <stdio.h>

#include "bench/report.h"

enum { LEFT = 280, WIDTH = 480, TOP = 84, LINE = 20, AXIS = 44 };

static const char *const lead_colours[LEADS] = {
    [LEAD_NONE] = "#555", [LEAD_OURS] = "#14733a", [LEAD_RIVAL] = "#b3261e"};

/* A line of the panel: a comparison, or a heading if its outcome is NULL. */
typedef struct {
    mb_string label;
    const bench_outcome *outcome;
} line;

typedef struct {
    line lines[(RIVALS + 1) * (USES + 1)];
    int count;
    int low; /* the scale's ends, as powers of ten */
    int high;
} panel;

static void add_line(panel *p, const char *label, const bench_outcome *outcome)
{
    line *const added = &p->lines[p->count++];
    snprintf(added->label.text, sizeof added->label.text, "%s", label);
    added->outcome = outcome;
    if (outcome) {
        p->low = MB_MIN(p->low, (int)floor(log10(outcome->ratio.low)));
        p->high = MB_MAX(p->high, (int)ceil(log10(outcome->ratio.high)));
    }
}

static panel lay_out(const bench_results *results)
{
    panel p = {.low = -1, .high = 1};
    for (bench_rival rival = 0; rival < RIVALS; rival++) {
        const int heading = p.count;
        add_line(&p, bench_rival_labels[rival], NULL);
        for (bench_use use = 0; use < USES; use++) {
            const bench_outcome *const outcome =
                &results->comparisons[bench_main_workload(results)][rival][use].outcome;
            if (bench_is_measured(outcome))
                add_line(&p, bench_use_labels[use], outcome);
        }
        if (p.count == heading + 1) /* nothing was measured, so drop the heading */
            p.count = heading;
    }
    if (bench_is_measured(&results->counts)) {
        add_line(&p, "computing a count", NULL);
        add_line(&p, bench_counts_label(results).text, &results->counts);
    }
    return p;
}

static double position(const panel *p, double ratio)
{
    return LEFT + (log10(ratio) - p->low) / (p->high - p->low) * WIDTH;
}

static void draw_axis(mb_buffer *out, const panel *p)
{
    const int bottom = TOP + p->count * LINE;
    mb_buffer_printf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#f5f6f8\"/>\n",
                     LEFT, TOP, WIDTH, bottom - TOP);
    for (int power = p->low; power <= p->high; power++) {
        const double x = position(p, pow(10, power));
        mb_buffer_printf(
            out,
            "<path d=\"M%.1f %dV%d\" stroke=\"%s\"/><text x=\"%.1f\" y=\"%d\" "
            "text-anchor=\"middle\" font-size=\"10\" fill=\"#555\">%sx</text>\n",
            x, TOP, bottom, power == 0 ? "#777" : "#dcdfe4", x, bottom + 14,
            (power < 0 ? mb_exact(pow(10, power)) : mb_grouped((uint64_t)pow(10, power))).text);
    }
}

static void draw_outcome(mb_buffer *out, const panel *p, const line *l, int y)
{
    const bench_summary ratio = l->outcome->ratio;
    const char *const colour = lead_colours[bench_lead_of(ratio)];
    mb_buffer_printf(out,
                     "<text x=\"28\" y=\"%d\">%s</text>"
                     "<path d=\"M%.1f %dv12m0 -6H%.1fm0 -6v12\" stroke=\"%s\" fill=\"none\"/>"
                     "<circle cx=\"%.1f\" cy=\"%d\" r=\"2.5\" fill=\"%s\"/>"
                     "<text x=\"%d\" y=\"%d\" fill=\"%s\">%s</text>\n",
                     y + 4, l->label.text, position(p, ratio.low), y - 6, position(p, ratio.high),
                     colour, position(p, ratio.median), y, colour, LEFT + WIDTH + 12, y + 4, colour,
                     bench_lead_text(ratio).text);
}

int bench_verdict_height(const bench_results *results)
{
    const int lines = lay_out(results).count;
    return lines > 0 ? TOP + lines * LINE + AXIS : TOP / 2;
}

void bench_draw_verdict(mb_buffer *out, const bench_results *results)
{
    const panel p = lay_out(results);
    if (p.count == 0)
        return;
    mb_buffer_text(out, "<text x=\"16\" y=\"52\" font-size=\"13\">");
    bench_add_headline(out, results);
    mb_buffer_text(out, "</text>\n<text x=\"16\" y=\"70\" fill=\"#555\">");
    bench_add_scope(out, results);
    mb_buffer_text(out, " The bars are 95% intervals.</text>\n");
    draw_axis(out, &p);
    for (int i = 0; i < p.count; i++) {
        const int y = TOP + i * LINE + LINE / 2;
        if (p.lines[i].outcome)
            draw_outcome(out, &p, &p.lines[i], y);
        else
            mb_buffer_printf(out,
                             "<text x=\"16\" y=\"%d\" font-weight=\"bold\">Against %s</text>\n",
                             y + 4, p.lines[i].label.text);
    }
}
