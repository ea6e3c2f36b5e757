/* Computing counts, and minebase_count. */
#include "answer/counting.h"

#include <stdio.h>

#include "solver/rule.h"
#include "verify/check.h"

minebase_status mb_check_has_wins(mb_case c, const mb_cell *click, bool has_wins, mb_error *error)
{
    if (has_wins == mb_is_solvable(c, click))
        return MINEBASE_OK;
    return mb_reject(c, "the count and the solver disagree on whether it can be won", error);
}

minebase_status mb_count_checked(const mb_counting *request, mb_decimals *wins, mb_error *error)
{
    MB_TRY(mb_count(request, wins, error));
    for (size_t i = 0; !request->givens && i < request->count; i++) {
        const mb_question *const question = &request->questions[i];
        MB_TRY(mb_check_has_wins(question->asked, mb_question_click(question),
                                 mb_decimal_at(wins, i)[0] != '0', error));
    }
    return MINEBASE_OK;
}

static minebase_status count_one(mb_case c, const mb_cell *click, const char *text,
                                 const minebase_effort *effort, mb_decimals *wins, mb_error *error)
{
    mb_givens givens = {0};
    mb_question question;
    const mb_counting request = {.questions = &question,
                                 .count = 1,
                                 .givens = text ? &givens : NULL,
                                 .effort = effort ? *effort : (minebase_effort){0}};
    MB_TRY(mb_givens_add_text(&givens, span_of(text ? text : ""), error));
    MB_TRY(mb_question_make(c, click, request.givens, &question, error));
    return mb_count_checked(&request, wins, error);
}

minebase_status minebase_count(int rows, int cols, int mines, const minebase_cell *click,
                               const char *givens, const minebase_effort *effort,
                               char wins[MINEBASE_MAX_COUNT_TEXT], char *message, size_t size)
{
    mb_decimals list = {0};
    mb_error error;
    const minebase_status status =
        count_one((mb_case){rows, cols, mines}, click, givens, effort, &list, &error);
    if (status == MINEBASE_OK)
        snprintf(wins, MINEBASE_MAX_COUNT_TEXT, "%s", mb_decimal_at(&list, 0));
    mb_decimals_free(&list);
    return mb_tell(status, &error, message, size);
}
