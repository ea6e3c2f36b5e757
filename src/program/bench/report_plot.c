/* The chart: the verdict, and then a panel for each workload and output, on one logarithmic scale.
 * The marks are dots, because a bar's length would mean nothing there. */
#include <math.h>
#include <stdio.h>

#include "bench/report.h"
#include "writers/chart.h"

enum {
    LABEL_WIDTH = 150,
    PANEL_WIDTH = 400,
    PANEL_GAP = 30,
    WIDTH = LABEL_WIDTH + OUTPUTS * (PANEL_WIDTH + PANEL_GAP) + PANEL_GAP,
    LEGEND = 44,
    LINE = 22,
    PANEL_EXTRA = 56, /* its title and its axis */
};

static const char *const mode_colours[MODES] = {"#0b5cad", "#c25400"};

/* Powers of ten, in nanoseconds. */
typedef struct {
    int low;
    int high;
} scale;

static scale find_scale(const bench_results *results)
{
    double least = INFINITY;
    double most = 0;
    for (size_t i = 0; i < results->row_count; i++) {
        if (results->rows[i].threads == 1) {
            least = MB_MIN(least, results->rows[i].time.median);
            most = MB_MAX(most, results->rows[i].time.median);
        }
    }
    /* There is room on the right for the labels. */
    return (scale){(int)floor(log10(least)), (int)ceil(log10(most) + 0.1) + 1};
}

static double position(scale s, double ns)
{
    return (log10(ns) - s.low) / (s.high - s.low) * PANEL_WIDTH;
}

static void draw_mark(mb_buffer *out, double x, int y, bench_mode mode)
{
    mb_buffer_printf(
        out,
        "<circle cx=\"%.1f\" cy=\"%d\" r=\"%s\" fill=\"%s\" stroke=\"%s\" stroke-width=\"1.6\"/>\n",
        x, y, mode == MODE_THROUGHPUT ? "3" : "5.5",
        mode == MODE_THROUGHPUT ? mode_colours[mode] : "none", mode_colours[mode]);
}

static void draw_axis(mb_buffer *out, scale s, int height)
{
    mb_buffer_printf(out, "<rect width=\"%d\" height=\"%d\" fill=\"#f5f6f8\"/>\n", PANEL_WIDTH,
                     height);
    for (int power = s.low; power < s.high; power++) {
        const double x = position(s, pow(10, power));
        mb_buffer_printf(out,
                         "<path d=\"M%.1f 0V%d\" stroke=\"#dcdfe4\"/><text x=\"%.1f\" y=\"%d\" "
                         "text-anchor=\"middle\" font-size=\"10\" fill=\"#555\">%s</text>\n",
                         x, height, x, height + 14, bench_duration(pow(10, power)).text);
    }
}

static void draw_path(mb_buffer *out, scale s, const bench_row *const rows[MODES], int y)
{
    if (rows[0]->output == OUTPUT_ANSWER)
        mb_buffer_printf(out, "<text x=\"-10\" y=\"%d\" text-anchor=\"end\">%s</text>\n", y + 4,
                         bench_path_names[rows[0]->path]);
    double right = 0;
    for (bench_mode mode = 0; mode < MODES; mode++) {
        const double x = position(s, rows[mode]->time.median);
        draw_mark(out, x, y, mode);
        right = MB_MAX(right, x);
    }
    mb_buffer_printf(out,
                     "<text x=\"%.1f\" y=\"%d\" font-size=\"10\" fill=\"%s\">%s<tspan dx=\"6\" "
                     "fill=\"%s\">%s</tspan></text>\n",
                     right + 10, y + 4, mode_colours[0], bench_duration(rows[0]->time.median).text,
                     mode_colours[1], bench_duration(rows[1]->time.median).text);
}

static void draw_panel(mb_buffer *out, const bench_results *results, bench_workload workload,
                       bench_output output, int top)
{
    const scale s = find_scale(results);
    mb_buffer_printf(out,
                     "<g transform=\"translate(%d %d)\">\n"
                     "<text y=\"-8\" font-weight=\"bold\">%s queries, output: %s</text>\n",
                     LABEL_WIDTH + (int)output * (PANEL_WIDTH + PANEL_GAP), top,
                     bench_workload_names[workload], bench_output_names[output]);
    draw_axis(out, s, __builtin_popcount(results->plan.paths) * LINE);
    int y = LINE / 2;
    for (bench_path path = 0; path < PATHS; path++) {
        const bench_row *const rows[MODES] = {
            bench_find_row(results, workload, output, path, MODE_THROUGHPUT),
            bench_find_row(results, workload, output, path, MODE_LATENCY),
        };
        if (rows[0]) {
            draw_path(out, s, rows, y);
            y += LINE;
        }
    }
    mb_buffer_text(out, "</g>\n");
}

void bench_report_plot(mb_buffer *out, const bench_results *results)
{
    const int panel_height = __builtin_popcount(results->plan.paths) * LINE + PANEL_EXTRA;
    const int legend = bench_verdict_height(results) + 12;
    const int bottom = legend + LEGEND + __builtin_popcount(results->plan.workloads) * panel_height;
    const bench_environment environment = bench_describe_environment();
    char title[80];
    snprintf(title, sizeof title, "Table against solver, up to %dx%d, on one thread",
             results->largest.rows, results->largest.cols);
    chart_open(out, WIDTH, bottom, title);
    bench_draw_verdict(out, results);
    mb_buffer_printf(
        out,
        "<text x=\"16\" y=\"%d\">Time a query, on a logarithmic scale.</text>\n"
        "<text x=\"272\" y=\"%d\">throughput: independent queries</text>\n"
        "<text x=\"522\" y=\"%d\">latency: each waits for the one before</text>\n"
        "<text x=\"16\" y=\"%d\" font-size=\"10\" fill=\"#555\">Medians. %s. %s.</text>\n",
        legend, legend, legend, bottom - 12, environment.machine, environment.build);
    draw_mark(out, 260, legend - 4, MODE_THROUGHPUT);
    draw_mark(out, 510, legend - 4, MODE_LATENCY);

    int top = legend + LEGEND;
    for (bench_workload workload = 0; workload < WORKLOADS; workload++) {
        if (bench_set_has(results->plan.workloads, workload)) {
            for (bench_output output = 0; output < OUTPUTS; output++)
                draw_panel(out, results, workload, output, top);
            top += panel_height;
        }
    }
    mb_buffer_text(out, "</svg>\n");
}
