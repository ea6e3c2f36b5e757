/* Looking counts up or computing them, and the public calls for that. */
#include "answer/counting.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "answer/published.h"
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
        /* A single safe cell wins, but it is not a zero, so this rule never deals it. */
        if (request->rule == MINEBASE_FIRST_CLICK_ZERO && mb_has_lone_cell(question->asked))
            continue;
        MB_TRY(mb_check_has_wins(question->asked, mb_question_click(question),
                                 mb_decimal_at(wins, i)[0] != '0', error));
    }
    return MINEBASE_OK;
}

minebase_status mb_look_up_published(void *context, mb_case c, char wins[MINEBASE_MAX_COUNT_TEXT],
                                     mb_error *error)
{
    (void)context;
    /* The file's narrower shapes take only milliseconds to compute. */
    const span digits =
        mb_width_of(c) == MINEBASE_MAX_COUNT_WIDTH ? mb_published_wins(c) : span_of("");
    if (digits.length == 0)
        return MINEBASE_NOT_IN_TABLE;
    snprintf(wins, MINEBASE_MAX_COUNT_TEXT, "%.*s", (int)digits.length, digits.text);
    return mb_check_has_wins(c, NULL, wins[0] != '0', error);
}

/* The questions that a source could not answer, and the index of each in the request. */
typedef struct {
    mb_buffer questions;
    mb_buffer indices;
    mb_decimals wins;
} remaining;

static minebase_status look_up_each(const mb_counting *request, mb_count_source *look_up,
                                    void *context, mb_decimals *wins, remaining *rest,
                                    mb_error *error)
{
    for (size_t index = 0; index < request->count; index++) {
        const mb_question *const question = &request->questions[index];
        char text[MINEBASE_MAX_COUNT_TEXT];
        const minebase_status status = request->givens || mb_question_click(question)
                                           ? MINEBASE_NOT_IN_TABLE
                                           : look_up(context, question->asked, text, error);
        if (status == MINEBASE_NOT_IN_TABLE) {
            mb_buffer_add(&rest->questions, question, sizeof *question);
            mb_buffer_add(&rest->indices, &index, sizeof index);
        } else {
            MB_TRY(status);
            MB_TRY(mb_decimals_set(wins, index, text, error));
        }
    }
    return rest->questions.failed || rest->indices.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static minebase_status count_the_rest(mb_counting request, remaining *rest, mb_decimals *wins,
                                      mb_error *error)
{
    const size_t *const indices = (const void *)rest->indices.data;
    request.questions = (const void *)rest->questions.data;
    request.count = rest->indices.size / sizeof *indices;
    MB_TRY(mb_count_checked(&request, &rest->wins, error));
    for (size_t i = 0; i < request.count; i++)
        MB_TRY(mb_decimals_set(wins, indices[i], mb_decimal_at(&rest->wins, i), error));
    return MINEBASE_OK;
}

minebase_status mb_look_up_or_count(const mb_counting *request, mb_count_source *look_up,
                                    void *context, mb_decimals *wins, mb_error *error)
{
    MB_TRY(mb_decimals_init(wins, request->count, error));
    remaining rest = {0};
    minebase_status status = look_up_each(request, look_up, context, wins, &rest, error);
    if (status == MINEBASE_OK)
        status = count_the_rest(*request, &rest, wins, error);
    mb_buffer_free(&rest.questions);
    mb_buffer_free(&rest.indices);
    mb_decimals_free(&rest.wins);
    return status;
}

/* The arguments of a public call, once they are checked. */
typedef struct {
    mb_question question;
    mb_givens grid;
    const mb_givens *givens; /* that grid, or NULL */
} checked_question;

static minebase_status check_question(mb_case c, const mb_cell *click, minebase_first_click rule,
                                      const char *givens, checked_question *q, mb_error *error)
{
    *q = (checked_question){.givens = givens ? &q->grid : NULL};
    MB_TRY(mb_givens_add_text(&q->grid, span_of(givens ? givens : ""), error));
    MB_TRY(mb_question_make(c, click, q->givens, &q->question, error));
    return mb_first_click_check(rule, &q->question, q->givens, error);
}

static minebase_status count_as_text(mb_counting request, const minebase_effort *effort,
                                     char (*wins)[MINEBASE_MAX_COUNT_TEXT], mb_error *error)
{
    request.effort = effort ? *effort : (minebase_effort){0};
    mb_decimals list = {0};
    const minebase_status status =
        mb_look_up_or_count(&request, mb_look_up_published, NULL, &list, error);
    for (size_t i = 0; status == MINEBASE_OK && i < request.count; i++)
        snprintf(wins[i], sizeof wins[i], "%s", mb_decimal_at(&list, i));
    mb_decimals_free(&list);
    return status;
}

minebase_status minebase_count_first_click(int rows, int cols, int mines,
                                           const minebase_cell *click, minebase_first_click rule,
                                           const char *givens, const minebase_effort *effort,
                                           char wins[MINEBASE_MAX_COUNT_TEXT], char *message,
                                           size_t size)
{
    mb_error error;
    checked_question q;
    minebase_status status =
        check_question((mb_case){rows, cols, mines}, click, rule, givens, &q, &error);
    const mb_counting request = {
        .questions = &q.question, .count = 1, .givens = q.givens, .rule = rule};
    if (status == MINEBASE_OK)
        status = count_as_text(request, effort, (char(*)[MINEBASE_MAX_COUNT_TEXT])wins, &error);
    return mb_copy_message(status, &error, message, size);
}

static minebase_status make_questions(const mb_case *cases, const mb_cell *clicks, size_t count,
                                      minebase_first_click rule, mb_question *questions,
                                      mb_error *error)
{
    for (size_t i = 0; i < count; i++) {
        MB_TRY(mb_question_make(cases[i], clicks ? &clicks[i] : NULL, NULL, &questions[i], error));
        MB_TRY(mb_first_click_check(rule, &questions[i], NULL, error));
    }
    return MINEBASE_OK;
}

minebase_status minebase_count_many(const minebase_case *cases, const minebase_cell *clicks,
                                    size_t count, minebase_first_click rule,
                                    const minebase_effort *effort,
                                    char (*wins)[MINEBASE_MAX_COUNT_TEXT], char *message,
                                    size_t size)
{
    mb_error error;
    mb_question *const questions = calloc(MB_MAX(count, 1), sizeof *questions);
    minebase_status status = questions
                                 ? make_questions(cases, clicks, count, rule, questions, &error)
                                 : MB_FAIL_MEMORY(&error);
    const mb_counting request = {.questions = questions, .count = count, .rule = rule};
    if (status == MINEBASE_OK)
        status = count_as_text(request, effort, wins, &error);
    free(questions);
    return mb_copy_message(status, &error, message, size);
}

minebase_status minebase_count(int rows, int cols, int mines, const minebase_cell *click,
                               const char *givens, const minebase_effort *effort,
                               char wins[MINEBASE_MAX_COUNT_TEXT], char *message, size_t size)
{
    return minebase_count_first_click(rows, cols, mines, click, MINEBASE_FIRST_CLICK_DEFAULT,
                                      givens, effort, wins, message, size);
}

minebase_status minebase_count_deals(int rows, int cols, int mines, const minebase_cell *click,
                                     minebase_first_click rule, const char *givens,
                                     char deals[MINEBASE_MAX_COUNT_TEXT], char *message,
                                     size_t size)
{
    mb_error error;
    checked_question q;
    const minebase_status status =
        check_question((mb_case){rows, cols, mines}, click, rule, givens, &q, &error);
    if (status == MINEBASE_OK)
        mb_big_text(mb_deals(rule, &q.question, q.givens, &(mb_binomial){0}), deals);
    return mb_copy_message(status, &error, message, size);
}

double minebase_probability(const char *wins, const char *deals)
{
    mb_big part;
    mb_big whole;
    if (!mb_big_parse(span_of(wins), &part) || !mb_big_parse(span_of(deals), &whole) ||
        mb_big_is_zero(&whole) || mb_big_compare(&part, &whole) > 0)
        return NAN;
    return mb_big_share(&part, &whole);
}
