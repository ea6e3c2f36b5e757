/* svg: the chance against the number of mines, on a logarithmic scale, with a curve for each shape.
 * That scale cannot show a chance of zero, so it is a cross under the axis. */
#include <math.h>

#include "writers/chart.h"
#include "writers/counts/report.h"

enum {
    LEFT = 100,
    TOP = 76,
    PLOT_WIDTH = 640,
    PLOT_HEIGHT = 360,
    WIDTH = 780,
    HEIGHT = 510,
    MAX_TICKS = 10
};

static const char *const colours[] = {"#0b5cad", "#c25400", "#007a5a",
                                      "#a23b8f", "#6b6b00", "#444444"};

enum { MAX_CURVES = MB_COUNT(colours) };

typedef struct {
    mb_shape shapes[MAX_CURVES];
    size_t count;
} curves;

static bool is_on(mb_shape curve, mb_case c)
{
    return curve.rows == c.rows && curve.cols == c.cols;
}

/* False if there are too many. */
static bool find_curves(const count_report *report, curves *found)
{
    found->count = 0;
    for (size_t i = 0; i < report->count; i++) {
        const mb_case c = report->questions[i].asked;
        size_t curve = 0;
        while (curve < found->count && !is_on(found->shapes[curve], c))
            curve++;
        if (curve == MAX_CURVES)
            return false;
        found->shapes[curve] = (mb_shape){c.rows, c.cols};
        found->count = MB_MAX(found->count, curve + 1);
    }
    return true;
}

minebase_status count_check_svg(const count_report *report, mb_error *error)
{
    curves found;
    if (report->count == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "format svg needs a case, and there is none");
    const mb_case first = report->questions[0].asked;
    if (report->clicks_differ || (report->puzzles && !report->all_clicks && report->count > 1))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "format svg needs the same click and givens in every case");
    if (report->all_clicks && report->count > (size_t)first.rows * (size_t)first.cols)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "format svg shows --click all for one case; give R C M");
    if (!find_curves(report, &found))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "format svg plots at most %d shapes",
                       MAX_CURVES);
    return MINEBASE_OK;
}

/* An axis from 0 to `end`, which is a multiple of the step between its ticks. */
typedef struct {
    int step;
    int end;
} axis;

static axis axis_to(int most)
{
    int step = 1;
    for (int i = 0; step * MAX_TICKS < most; i++) /* 1, 2, 5, 10 */
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    return (axis){step, MB_MAX((most + step - 1) / step, 1) * step};
}

typedef struct {
    axis mines;
    axis powers; /* the N of a chance of 1 in 10^N */
} axes;

static axes find_axes(const count_report *report)
{
    mb_binomial cache = {0};
    int mines = 0;
    double powers = 0;
    for (size_t i = 0; i < report->count; i++) {
        const count_result r = count_result_at(report, i, &cache);
        mines = MB_MAX(mines, r.question->asked.mines);
        powers = r.any_win ? fmax(powers, -count_log_chance(&r)) : powers;
    }
    return (axes){axis_to(mines), axis_to((int)ceil(powers))};
}

static void draw_axes(mb_buffer *out, axes a)
{
    mb_buffer_printf(
        out, "<rect width=\"%d\" height=\"%d\" fill=\"#f5f6f8\"/>\n<g text-anchor=\"middle\">\n",
        PLOT_WIDTH, PLOT_HEIGHT);
    for (int mines = 0; mines <= a.mines.end; mines += a.mines.step) {
        const int x = mines * PLOT_WIDTH / a.mines.end;
        mb_buffer_printf(
            out, "<path d=\"M%d 0V%d\" stroke=\"#dcdfe4\"/><text x=\"%d\" y=\"%d\">%d</text>\n", x,
            PLOT_HEIGHT, x, PLOT_HEIGHT + 36, mines);
    }
    mb_buffer_printf(out,
                     "<text x=\"%d\" y=\"%d\">mines</text>\n</g>\n<g text-anchor=\"end\">\n<text "
                     "x=\"-12\" y=\"%d\">none</text>\n",
                     PLOT_WIDTH / 2, PLOT_HEIGHT + 58, PLOT_HEIGHT + 20);
    for (int power = 0; power <= a.powers.end; power += a.powers.step) {
        const int y = power * PLOT_HEIGHT / a.powers.end;
        mb_buffer_printf(out,
                         "<path d=\"M0 %dH%d\" stroke=\"#dcdfe4\"/><text x=\"-12\" y=\"%d\">1 in ",
                         y, PLOT_WIDTH, y + 4);
        if (power < 2)
            mb_buffer_printf(out, "%s</text>\n", power == 0 ? "1" : "10");
        else
            mb_buffer_printf(out, "10<tspan dy=\"-5\" font-size=\"9\">%d</tspan></text>\n", power);
    }
    mb_buffer_text(out, "</g>\n");
}

/* Neighbours in the report are joined if they are one mine apart. */
static void draw_curve(mb_buffer *out, const count_report *report, mb_shape shape, axes a)
{
    mb_binomial cache = {0};
    int next_mines = -1; /* of a point that would be joined to `from` */
    double from[2] = {0, 0};
    for (size_t i = 0; i < report->count; i++) {
        const mb_case c = report->questions[i].asked;
        if (!is_on(shape, c))
            continue;
        const count_result r = count_result_at(report, i, &cache);
        const double x = (double)c.mines * PLOT_WIDTH / a.mines.end;
        if (!r.any_win) {
            mb_buffer_printf(out, "<path d=\"M%.1f %dl5 5m0-5l-5 5\"/>\n", x - 2.5,
                             PLOT_HEIGHT + 13);
            continue;
        }
        const double y = fabs(count_log_chance(&r)) * PLOT_HEIGHT / a.powers.end;
        if (c.mines == next_mines)
            mb_buffer_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1f\"/>", from[0], from[1], x, y);
        mb_buffer_printf(
            out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"1.5\"><title>%s: %s</title></circle>\n", x, y,
            mb_counted((uint64_t)c.mines, "mine").text, count_chance(&r).text);
        next_mines = c.mines + 1;
        from[0] = x;
        from[1] = y;
    }
}

void count_write_plot(mb_buffer *out, const count_report *report)
{
    curves found;
    find_curves(report, &found);
    const axes a = find_axes(report);
    mb_phrase title = {"The chance that a layout is"};
    mb_phrase_add(&title, " ", count_subject(report).text);
    chart_open(out, WIDTH, HEIGHT, title.text);
    mb_buffer_printf(out, "<g transform=\"translate(%d %d)\">\n", LEFT, TOP);
    draw_axes(out, a);
    for (size_t i = 0; i < found.count; i++) {
        const int x = (int)i * PLOT_WIDTH / MAX_CURVES;
        mb_buffer_printf(out,
                         "<g stroke=\"%s\" fill=\"%s\" stroke-width=\"1.3\">\n<path d=\"M%d "
                         "-22h20\" stroke-width=\"3\"/>"
                         "<text x=\"%d\" y=\"-18\" stroke=\"none\">%dx%d</text>\n",
                         colours[i], colours[i], x, x + 26, found.shapes[i].rows,
                         found.shapes[i].cols);
        draw_curve(out, report, found.shapes[i], a);
        mb_buffer_text(out, "</g>\n");
    }
    mb_buffer_text(out, "</g>\n</svg>\n");
}
