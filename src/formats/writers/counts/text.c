/* text: three lines for one question, a table for several, and a grid for all clicks. */
#include "writers/counts/report.h"

static int grouped_length(const char *digits)
{
    const int length = (int)strlen(digits);
    return length + (length - 1) / 3;
}

/* Appends the digits with commas, right-aligned to this width. */
static void add_grouped(mb_buffer *out, const char *digits, int width)
{
    mb_buffer_printf(out, "%*s", MB_MAX(width - grouped_length(digits), 0), "");
    for (size_t left = strlen(digits); left > 0; left--, digits++) {
        mb_buffer_add(out, digits, 1);
        if (left % 3 == 1 && left > 1)
            mb_buffer_text(out, ",");
    }
}

static void write_one(mb_buffer *out, const count_report *report)
{
    mb_binomial cache = {0};
    const count_result r = count_result_at(report, 0, &cache);
    mb_buffer_printf(out, "%s\nwins     ", count_title(report, r.question->asked).text);
    add_grouped(out, r.wins, 0);
    mb_buffer_text(out, "\nlayouts  ");
    add_grouped(out, r.layouts, 0);
    mb_buffer_printf(out, "\nchance   %s\n", count_chance(&r).text);
}

static void write_table(mb_buffer *out, const count_report *report)
{
    mb_binomial cache = {0};
    int wins_width = (int)strlen("wins");
    int layouts_width = (int)strlen("layouts");
    for (size_t i = 0; i < report->count; i++) {
        const count_result r = count_result_at(report, i, &cache);
        wins_width = MB_MAX(wins_width, grouped_length(r.wins));
        layouts_width = MB_MAX(layouts_width, grouped_length(r.layouts));
    }
    mb_buffer_printf(out, "Layouts %s\nrows  cols  mines%s  %*s  %*s  chance\n",
                     count_subject(report).text, report->clicks_differ ? "   click " : "",
                     wins_width, "wins", layouts_width, "layouts");
    for (size_t i = 0; i < report->count; i++) {
        const count_result r = count_result_at(report, i, &cache);
        const mb_case c = r.question->asked;
        mb_buffer_printf(out, "%4d  %4d  %5d", c.rows, c.cols, c.mines);
        const mb_cell *const click = mb_question_click(r.question);
        if (report->clicks_differ && click)
            mb_buffer_printf(out, "  %3d,%-3d", click->row + 1, click->col + 1);
        else if (report->clicks_differ)
            mb_buffer_text(out, "    any  ");
        add_grouped(out, r.wins, wins_width + 2);
        add_grouped(out, r.layouts, layouts_width + 2);
        mb_buffer_printf(out, "  %s\n", count_chance(&r).text);
    }
}

/* Returns the number of cells. */
static size_t write_grid(mb_buffer *out, const count_report *report, size_t first)
{
    const mb_case c = report->questions[first].asked;
    const size_t cells = (size_t)c.rows * (size_t)c.cols;
    bool is_best[MB_MAX_COUNT_CELLS];
    const mb_phrase best = count_best_clicks(report, first, is_best);
    mb_binomial cache = {0};
    int width = c.cols < 10 ? 1 : c.cols < 100 ? 2 : 3; /* for the numbers of the columns */
    for (size_t i = 0; i < cells; i++) {
        const count_result r = count_result_at(report, first + i, &cache);
        width = MB_MAX(width, (int)strlen(count_odds(&r).text));
    }

    mb_buffer_printf(out,
                     "%s\nA cell shows the N of its chance, 1 in N. The best are in brackets.\n%4s",
                     count_title(report, c).text, "");
    for (int col = 1; col <= c.cols; col++)
        mb_buffer_printf(out, "%*d%s", width + 1, col, col < c.cols ? " " : "\n");
    for (size_t i = 0; i < cells; i++) {
        const count_result r = count_result_at(report, first + i, &cache);
        const mb_string label = count_odds(&r);
        const bool ends_row = r.question->click.col == c.cols - 1;
        if (r.question->click.col == 0)
            mb_buffer_printf(out, "%3d ", r.question->click.row + 1);
        mb_buffer_printf(out, "%*s%s%s", width + 1 - (int)strlen(label.text), is_best[i] ? "[" : "",
                         label.text,
                         is_best[i] ? "]"
                         : ends_row ? ""
                                    : " ");
        mb_buffer_text(out, ends_row ? "\n" : "");
    }
    mb_buffer_printf(out, "%s\n", best.text);
    return cells;
}

void count_write_text(mb_buffer *out, const count_report *report)
{
    if (report->all_clicks) {
        for (size_t first = 0; first < report->count;) {
            mb_buffer_text(out, first > 0 ? "\n" : "");
            first += write_grid(out, report, first);
        }
    } else if (report->count == 1) {
        write_one(out, report);
    } else if (report->count > 1) {
        write_table(out, report);
    }
}
