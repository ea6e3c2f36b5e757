/* jsonl and csv: a record for each question. */
#include "base/humanize.h"
#include "writers/counts/report.h"
#include "writers/json.h"

void count_write_jsonl(mb_buffer *out, const count_report *report)
{
    mb_binomial cache = {0};
    for (size_t i = 0; i < report->count; i++) {
        const count_result r = count_result_at(report, i, &cache);
        json_add_count(out, r.question, r.wins, r.layouts, r.probability);
        mb_buffer_text(out, "\n");
    }
}

void count_write_csv(mb_buffer *out, const count_report *report)
{
    mb_binomial cache = {0};
    mb_buffer_printf(
        out, "rows,cols,mines,wins,layouts,probability%s\n",
        report->click || report->clicks_differ || report->all_clicks ? ",click_row,click_col" : "");
    for (size_t i = 0; i < report->count; i++) {
        const count_result r = count_result_at(report, i, &cache);
        const mb_case c = r.question->asked;
        const mb_cell *const click = mb_question_click(r.question);
        mb_buffer_printf(out, "%d,%d,%d,%s,%s,%s", c.rows, c.cols, c.mines, r.wins, r.layouts,
                         r.any_layout ? mb_exact(r.probability).text : "");
        if (click || report->clicks_differ)
            format_add_csv_click(out, click);
        mb_buffer_text(out, "\n");
    }
}
