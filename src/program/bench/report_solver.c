/* The verdict on a user's solver, in words and as a chart of the total time for any number of
 * queries. */
#include <limits.h>
#include <math.h>

#include "bench/report.h"
#include "writers/chart.h"

enum { LEFT = 80, TOP = 110, WIDTH = 600, HEIGHT = 300, STEPS = 120 };

#define TIMING "For a whole run"
#define SHORT_RUN_NS 50e6

static bench_payback payback_of(const bench_results *results)
{
    return bench_payback_of(results, &results->solver.outcome, bench_extra_start(&results->solver));
}

static void add_headline(mb_buffer *out, const bench_results *results)
{
    mb_buffer_printf(out, "For each query, against your solver, the table is %s.",
                     bench_lead_text(results->solver.outcome.ratio).text);
}

static void add_side(mb_buffer *out, const char *name, const bench_solver *solver, bench_side side)
{
    mb_buffer_printf(out, "  %-16s %9s %12s\n", name, bench_duration(solver->start_ns[side]).text,
                     bench_duration(solver->outcome.ns[side].median).text);
}

void bench_conclude_solver(mb_buffer *out, const bench_results *results)
{
    add_headline(out, results);
    mb_buffer_printf(out, "\nThat is for runs of %s %s. Its answers were right.\n",
                     mb_counted(results->solver.queries, "case").text,
                     bench_workload_labels[bench_main_workload(results)]);
    bench_add_caveats(out, results);
    const bench_solver *const solver = &results->solver;
    if ((double)solver->queries * solver->outcome.ns[SIDE_RIVAL].median < SHORT_RUN_NS)
        mb_buffer_text(out, "In runs so short, its time a query is partly noise and warming up. A "
                            "larger --count is surer.\n");
    mb_buffer_printf(out, "  %-16s %9s %12s\n", "", "start", "each query");
    add_side(out, "your solver", solver, SIDE_RIVAL);
    add_side(out, "minebase lookup", solver, SIDE_OURS);
    bench_add_payback(out, TIMING, payback_of(results));
    mb_buffer_text(out, "\n");
    bench_add_method(out, results);
}

/* A total time: a fixed cost, and a cost per query. */
typedef struct {
    const char *name;
    const char *colour;
    double once_ns;
    double each_ns;
} curve;

/* The ends of the axes as powers of ten: from 1 to `queries`, and from `low` to `high` ns. */
typedef struct {
    int queries;
    int low;
    int high;
} scales;

static double x_of(scales s, double power)
{
    return LEFT + power / s.queries * WIDTH;
}

static double y_of(scales s, double ns)
{
    return TOP + (s.high - log10(ns)) / (s.high - s.low) * HEIGHT;
}

static void draw_axes(mb_buffer *out, scales s)
{
    for (int power = 0; power <= s.queries; power++)
        mb_buffer_printf(out,
                         "<path d=\"M%.1f %dv%d\" stroke=\"#dcdfe4\"/><text x=\"%.1f\" y=\"%d\" "
                         "text-anchor=\"middle\" font-size=\"10\">%s</text>\n",
                         x_of(s, power), TOP, HEIGHT, x_of(s, power), TOP + HEIGHT + 14,
                         mb_grouped((uint64_t)pow(10, power)).text);
    for (int power = s.low; power <= s.high; power++)
        mb_buffer_printf(out,
                         "<path d=\"M%d %.1fh%d\" stroke=\"#dcdfe4\"/><text x=\"%d\" y=\"%.1f\" "
                         "text-anchor=\"end\" font-size=\"10\">%s</text>\n",
                         LEFT, y_of(s, pow(10, power)), WIDTH, LEFT - 6,
                         y_of(s, pow(10, power)) + 4, bench_duration(pow(10, power)).text);
    mb_buffer_printf(out,
                     "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">Queries in one run. The lines "
                     "follow from each side's measured start and time a query.</text>\n",
                     LEFT + WIDTH / 2, TOP + HEIGHT + 36);
}

static void draw_curve(mb_buffer *out, scales s, curve c, int index)
{
    mb_buffer_printf(out,
                     "<text x=\"%d\" y=\"%d\" fill=\"%s\">%s</text>\n"
                     "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"2\" points=\"",
                     LEFT + 170 * index, TOP - 12, c.colour, c.name, c.colour);
    for (int step = 0; step <= STEPS; step++) {
        const double power = (double)s.queries * step / STEPS;
        mb_buffer_printf(out, "%.1f,%.1f ", x_of(s, power),
                         y_of(s, c.once_ns + c.each_ns * pow(10, power)));
    }
    mb_buffer_text(out, "\"/>\n");
}

void bench_plot_solver(mb_buffer *out, const bench_results *results)
{
    const bench_solver *const solver = &results->solver;
    const double start = solver->start_ns[SIDE_OURS];
    const double each = solver->outcome.ns[SIDE_OURS].median;
    const curve curves[] = {
        {"your solver", "#c25400", solver->start_ns[SIDE_RIVAL],
         solver->outcome.ns[SIDE_RIVAL].median},
        {"a table that exists", "#0b5cad", start, each},
        {"a table that is generated first", "#14733a", start + results->generate_seconds * 1e9,
         each},
    };
    const int count = results->generate_seconds > 0 ? 3 : 2;
    const bench_payback payback = payback_of(results);
    scales s = {(int)ceil(log10((double)MB_MAX(payback.if_generated, 100000))) + 1, INT_MAX, 0};
    for (const curve *c = curves; c < curves + count; c++) {
        s.low = MB_MIN(s.low, (int)floor(log10(c->once_ns + c->each_ns)));
        s.high = MB_MAX(s.high, (int)ceil(log10(c->once_ns + c->each_ns * pow(10, s.queries))));
    }

    chart_open(out, LEFT + WIDTH + 200, TOP + HEIGHT + 56,
               "Total time of your solver and of the table");
    mb_buffer_text(out, "<text x=\"16\" y=\"50\">");
    add_headline(out, results);
    mb_buffer_text(out, "</text>\n<text x=\"16\" y=\"68\">");
    bench_add_payback(out, TIMING, payback);
    mb_buffer_text(out, "</text>\n");
    draw_axes(out, s);
    for (int i = 0; i < count; i++)
        draw_curve(out, s, curves[i], i);
    const double queries = (double)payback.if_generated;
    if (queries > 1)
        mb_buffer_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\"/>\n",
                         x_of(s, log10(queries)),
                         y_of(s, curves[0].once_ns + curves[0].each_ns * queries));
    mb_buffer_text(out, "</svg>\n");
}
