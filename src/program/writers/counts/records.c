/* jsonl and csv: a record for each question. */
#include "base/words.h"
#include "writers/counts/report.h"

void count_write_jsonl(mb_buffer *out, const count_report *report)
{
    mb_binomial last = {0};
    for (size_t i = 0; i < report->count; i++) {
        const count_result r = count_result_at(report, i, &last);
        const mb_case c = r.question->asked;
        const mb_cell *const click = mb_question_click(r.question);
        mb_buffer_printf(out,
                         "{\"rows\":%d,\"cols\":%d,\"mines\":%d,\"wins\":\"%s\",\"layouts\":\"%s\","
                         "\"probability\":%s",
                         c.rows, c.cols, c.mines, r.wins, r.layouts,
                         r.any_layout ? mb_exact(r.probability).text : "null");
        if (click)
            mb_buffer_printf(out, ",\"click_row\":%d,\"click_col\":%d", click->row + 1,
                             click->col + 1);
        mb_buffer_text(out, "}\n");
    }
}

void count_write_csv(mb_buffer *out, const count_report *report)
{
    mb_binomial last = {0};
    mb_buffer_printf(
        out, "rows,cols,mines,wins,layouts,probability%s\n",
        report->click || report->clicks_differ || report->all_clicks ? ",click_row,click_col" : "");
    for (size_t i = 0; i < report->count; i++) {
        const count_result r = count_result_at(report, i, &last);
        const mb_case c = r.question->asked;
        const mb_cell *const click = mb_question_click(r.question);
        mb_buffer_printf(out, "%d,%d,%d,%s,%s,%s", c.rows, c.cols, c.mines, r.wins, r.layouts,
                         r.any_layout ? mb_exact(r.probability).text : "");
        if (click)
            mb_buffer_printf(out, ",%d,%d", click->row + 1, click->col + 1);
        else if (report->clicks_differ)
            mb_buffer_text(out, ",,");
        mb_buffer_text(out, "\n");
    }
}
