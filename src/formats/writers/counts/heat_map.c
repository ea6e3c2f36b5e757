/* svg for all clicks: the board, with each cell shaded from the worst chance to the best. */
#include <math.h>

#include "writers/chart.h"
#include "writers/counts/report.h"

enum { CELL = 60, LEFT = 44, TOP = 96, MARGIN = 16, MIN_WIDTH = 620 };

/* Logarithms of the chances that are not zero. */
typedef struct {
    double worst;
    double best;
} extremes;

static extremes find_extremes(const count_report *report)
{
    mb_binomial cache = {0};
    extremes found = {INFINITY, -INFINITY};
    for (size_t i = 0; i < report->count; i++) {
        const count_result r = count_result_at(report, i, &cache);
        if (r.any_win)
            found = (extremes){fmin(found.worst, count_log_chance(&r)),
                               fmax(found.best, count_log_chance(&r))};
    }
    return found;
}

static void draw_cell(mb_buffer *out, const count_result *r, extremes scale)
{
    static const int pale[] = {0xEE, 0xF4, 0xFB};
    static const int dark[] = {0x08, 0x3D, 0x77};
    const int x = r->question->click.col * CELL;
    const int y = r->question->click.row * CELL;
    double heat = 0;
    if (r->any_win)
        heat = scale.best > scale.worst
                   ? (count_log_chance(r) - scale.worst) / (scale.best - scale.worst)
                   : 1;

    mb_buffer_printf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#", x, y,
                     CELL - 1, CELL - 1);
    for (size_t i = 0; i < MB_COUNT(pale); i++)
        mb_buffer_printf(out, "%02x",
                         r->any_win ? (unsigned)lround(pale[i] + heat * (dark[i] - pale[i]))
                                    : 0xC8U);
    const mb_string label = count_odds(r);
    mb_buffer_printf(out, "\"/><text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"%s\">%s</text>\n",
                     x + CELL / 2, y + CELL / 2 + 4, strlen(label.text) > 8 ? 8 : 11,
                     heat > 0.55 ? "#fff" : "#000", label.text);
}

void count_write_heat_map(mb_buffer *out, const count_report *report)
{
    const mb_case c = report->questions[0].asked;
    bool is_best[MB_MAX_COUNT_CELLS];
    const mb_phrase best = count_best_clicks(report, 0, is_best);
    chart_open(out, MB_MAX(LEFT + c.cols * CELL + MARGIN, MIN_WIDTH), TOP + c.rows * CELL + MARGIN,
               count_title(report, c).text);
    mb_buffer_printf(out,
                     "<text x=\"16\" y=\"46\">A cell shows the N of its chance, 1 in N. Darker is "
                     "likelier, and the best are outlined.</text>\n"
                     "<text x=\"16\" y=\"64\">%s</text>\n<g transform=\"translate(%d %d)\" "
                     "text-anchor=\"middle\">\n",
                     best.text, LEFT, TOP);
    for (int col = 0; col < c.cols; col++)
        mb_buffer_printf(out, "<text x=\"%d\" y=\"-8\" fill=\"#555\">%d</text>\n",
                         col * CELL + CELL / 2, col + 1);
    for (int row = 0; row < c.rows; row++)
        mb_buffer_printf(out, "<text x=\"-18\" y=\"%d\" fill=\"#555\">%d</text>\n",
                         row * CELL + CELL / 2 + 4, row + 1);

    const extremes scale = find_extremes(report);
    mb_binomial cache = {0};
    for (size_t i = 0; i < report->count; i++) {
        const count_result r = count_result_at(report, i, &cache);
        draw_cell(out, &r, scale);
        if (is_best[i])
            mb_buffer_printf(out,
                             "<path d=\"M%d %dh%dv%dh-%dz\" fill=\"none\" stroke=\"#ffb000\" "
                             "stroke-width=\"3\"/>\n",
                             r.question->click.col * CELL + 1, r.question->click.row * CELL + 1,
                             CELL - 3, CELL - 3, CELL - 3);
    }
    mb_buffer_text(out, "</g>\n</svg>\n");
}
