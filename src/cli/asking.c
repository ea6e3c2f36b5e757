/* A case is one question, or one for each cell. A shape alone stands for all its cases. */
#include "cli/asking.h"

#include "cli/messages.h"
#include "queries/givens_file.h"
#include "queries/query_reader.h"

static minebase_status add_question(asking *a, mb_case c, const mb_cell *click, mb_error *error)
{
    mb_question question;
    MB_TRY(mb_question_make(c, click, a->report.givens, &question, error));
    mb_buffer_add(&a->questions, &question, sizeof question);
    return a->questions.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static minebase_status add_case(asking *a, mb_case c, mb_error *error)
{
    if (!a->report.all_clicks)
        return add_question(a, c, a->report.click, error);
    for (int cell = 0; cell < c.rows * c.cols; cell++)
        MB_TRY(add_question(a, c, &(mb_cell){cell / c.cols, cell % c.cols}, error));
    return MINEBASE_OK;
}

static minebase_status add_operands(asking *a, const arguments *args, mb_error *error)
{
    mb_case c;
    MB_TRY(value_case(args, &c, error));
    const int last = args->count == CASE_COLUMNS ? c.mines : c.rows * c.cols - 1;
    for (; c.mines <= last; c.mines++)
        MB_TRY(add_case(a, c, error));
    return MINEBASE_OK;
}

static minebase_status add_each_query(asking *a, query_reader *queries, mb_error *error)
{
    for (;;) {
        mb_case c;
        bool found = false;
        MB_TRY(query_reader_next(queries, &c, &found, error));
        if (!found)
            return MINEBASE_OK;
        const minebase_status status = add_case(a, c, error);
        if (status != MINEBASE_OK) {
            input_locate(&queries->in, queries->line, error);
            return status;
        }
    }
}

static minebase_status add_file(asking *a, const arguments *args, mb_error *error)
{
    query_reader queries;
    minebase_status status = query_reader_open(&queries, a->input, error);
    if (status == MINEBASE_OK)
        status = add_each_query(a, &queries, error);
    else if (status == MINEBASE_INVALID_INPUT)
        mb_error_set(error, "%s; give a file of queries, or the numbers R C [M]", error->message);
    if (status == MINEBASE_OK && queries.cases == 0)
        report_note(args, "%s holds no cases.", queries.in.name);
    query_reader_close(&queries);
    return status;
}

static minebase_status read_options(asking *a, const arguments *args, mb_error *error)
{
    const char *const givens = args->given[OPTION_GIVEN];
    a->report.all_clicks =
        args->given[OPTION_CLICK] && strcmp(args->given[OPTION_CLICK], "all") == 0;
    if (!a->report.all_clicks &&
        value_click(args, &a->click, &a->report.click, error) != MINEBASE_OK)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s; count also takes --click all",
                       error->message);
    if (!givens)
        return MINEBASE_OK;
    if (a->input && strcmp(a->input, "-") == 0 && strcmp(givens, "-") == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the queries and the givens cannot both be standard input; give R C [M]");
    MB_TRY(givens_file_read(givens, &a->givens, error));
    a->report.givens = &a->givens;
    if (a->givens.has_click && !args->given[OPTION_CLICK])
        a->report.click = &a->givens.click;
    return MINEBASE_OK;
}

minebase_status asking_read(asking *a, const arguments *args, mb_error *error)
{
    if (args->count > CASE_COLUMNS)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "give the numbers R C [M], or one file of queries, not %d operands",
                       args->count);
    if (args->count <= 1)
        a->input = args->count ? args->operands[0] : "-";
    MB_TRY(read_options(a, args, error));
    MB_TRY(a->input ? add_file(a, args, error) : add_operands(a, args, error));
    a->report.questions = (const void *)a->questions.data;
    a->report.count = a->questions.size / sizeof(mb_question);
    return MINEBASE_OK;
}
