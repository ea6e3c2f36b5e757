/* jsonl and csv: a record for each question. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "writers/counts/report.h"

/* With no more digits than it takes to read the same double back. */
static mb_words probability_of(const count_result *r)
{
    mb_words words;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(words.text, sizeof words.text, "%.*g", digits, r->probability);
        if (strtod(words.text, NULL) == r->probability)
            break;
    }
    return words;
}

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
                         r.any_layout ? probability_of(&r).text : "null");
        if (click)
            mb_buffer_printf(out, ",\"click_row\":%d,\"click_col\":%d", click->row + 1,
                             click->col + 1);
        mb_buffer_text(out, "}\n");
    }
}

void count_write_csv(mb_buffer *out, const count_report *report)
{
    mb_binomial last = {0};
    mb_buffer_printf(out, "rows,cols,mines,wins,layouts,probability%s\n",
                     report->click || report->all_clicks ? ",click_row,click_col" : "");
    for (size_t i = 0; i < report->count; i++) {
        const count_result r = count_result_at(report, i, &last);
        const mb_case c = r.question->asked;
        const mb_cell *const click = mb_question_click(r.question);
        mb_buffer_printf(out, "%d,%d,%d,%s,%s,%s", c.rows, c.cols, c.mines, r.wins, r.layouts,
                         r.any_layout ? probability_of(&r).text : "");
        if (click)
            mb_buffer_printf(out, ",%d,%d", click->row + 1, click->col + 1);
        mb_buffer_text(out, "\n");
    }
}
