/* Makes the questions of `count`. A case is one question, or with --click all one for each cell.
 * Operands without M stand for every case of their shape. */
#include "cli/count_questions.h"

#include "cli/messages.h"
#include "count/count.h"
#include "dataset/puzzle_text.h"
#include "queries/givens_file.h"
#include "queries/query_reader.h"

/* In the order of minebase_first_click, from MINEBASE_FIRST_CLICK_SAFE on. */
static const char *const rules[] = {"safe", "zero", "move", NULL};

/* `puzzle` is the offset of the question's givens in q->puzzles, or NO_PUZZLE. */
static minebase_status add_question(count_questions *q, mb_question question, size_t puzzle,
                                    mb_error *error)
{
    mb_buffer_add(&q->questions, &question, sizeof question);
    mb_buffer_add(&q->puzzle_of, &puzzle, sizeof puzzle);
    return q->questions.failed || q->puzzle_of.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

/* With --click all, it adds only the first cell's question. expand_all_clicks adds the rest. */
static minebase_status add_case(count_questions *q, mb_case c, const mb_cell *click,
                                const mb_givens *givens, size_t puzzle, mb_error *error)
{
    static const mb_cell first = {0, 0};
    if (click && q->report.all_clicks)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the click at row %d, column %d contradicts --click all", click->row + 1,
                       click->col + 1);
    if (!click)
        click = q->report.all_clicks ? &first : q->report.click;
    mb_question question;
    MB_TRY(mb_question_make(c, click, givens, &question, error));
    MB_TRY(mb_first_click_check(q->report.rule, &question, givens, error));
    return add_question(q, question, puzzle, error);
}

static minebase_status add_operands(count_questions *q, const arguments *args, mb_error *error)
{
    mb_case c;
    MB_TRY(value_case(args, &c, error));
    const int last = args->count == MB_CASE_COLUMNS ? c.mines : c.rows * c.cols - 1;
    for (; c.mines <= last; c.mines++)
        MB_TRY(add_case(q, c, NULL, q->report.givens, NO_PUZZLE, error));
    return MINEBASE_OK;
}

/* An mb_givens takes 16 kB, so a puzzle is stored as text. */
static minebase_status add_query(count_questions *q, const mb_query *query, mb_error *error)
{
    const mb_case c = query->question.asked;
    const mb_cell *const click = mb_question_click(&query->question);
    if (!query->puzzle.text)
        return add_case(q, c, click, q->report.givens, NO_PUZZLE, error);
    if (q->report.givens)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "puzzle holds a grid, so --given cannot go with it");
    mb_givens givens;
    MB_TRY(mb_puzzle_read(query->puzzle, c, click, &givens, error));
    const size_t start = q->puzzles.size;
    mb_puzzle_add_grid(&q->puzzles, &givens, "\n");
    mb_buffer_add(&q->puzzles, "", 1);
    if (q->puzzles.failed)
        return MB_FAIL_MEMORY(error);
    return add_case(q, c, givens.has_click ? &givens.click : click, &givens, start, error);
}

static minebase_status add_each_query(count_questions *q, query_reader *queries, mb_error *error)
{
    for (;;) {
        MB_TRY(query_reader_next(queries, error));
        if (queries->kind == ROW_END)
            return MINEBASE_OK;
        const minebase_status status = add_query(q, &queries->values.query, error);
        MB_TRY(input_locate(&queries->in, queries->line, status, error));
    }
}

static minebase_status add_file(count_questions *q, const arguments *args, mb_error *error)
{
    query_reader queries;
    minebase_status status = query_reader_open(&queries, q->input, error);
    queries.click = args->given[OPTION_CLICK] ? q->report.click : NULL;
    queries.takes_puzzles = true;
    if (status == MINEBASE_OK)
        status = add_each_query(q, &queries, error);
    else if (status == MINEBASE_INVALID_INPUT)
        mb_error_set(error, "%s; give a file of queries, or the numbers R C [M]", error->message);
    if (status == MINEBASE_OK && queries.cases == 0)
        report_note(args, "%s holds no cases.", queries.in.name);
    report_totals(args, &queries.totals, q->input);
    query_reader_close(&queries);
    return status;
}

static minebase_status read_options(count_questions *q, const arguments *args, mb_error *error)
{
    const char *const givens = args->given[OPTION_GIVEN];
    q->report.all_clicks =
        args->given[OPTION_CLICK] && strcmp(args->given[OPTION_CLICK], "all") == 0;
    if (!q->report.all_clicks &&
        value_click(args, &q->click, &q->report.click, error) != MINEBASE_OK)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s; count also takes --click all",
                       error->message);
    unsigned rule = 0;
    MB_TRY(value_choice(args, OPTION_FIRST_CLICK, rules, &rule, error));
    if (args->given[OPTION_FIRST_CLICK])
        q->report.rule = (minebase_first_click)(MINEBASE_FIRST_CLICK_SAFE + rule);
    if (!givens)
        return MINEBASE_OK;
    if (q->input && strcmp(q->input, "-") == 0 && strcmp(givens, "-") == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the queries and the givens cannot both be standard input; give R C [M]");
    MB_TRY(givens_file_read(givens, &q->givens, error));
    q->report.givens = &q->givens;
    if (q->givens.has_click && q->report.all_clicks)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the grid of givens has its own click, at row %d, column %d, which "
                       "contradicts --click all",
                       q->givens.click.row + 1, q->givens.click.col + 1);
    if (q->givens.has_click && !args->given[OPTION_CLICK])
        q->report.click = &q->givens.click;
    return MINEBASE_OK;
}

/* The whole report is in memory before it is written, and its columns are as wide as its longest
 * numbers. */
static uint64_t report_bytes(const mb_question *questions, size_t count, bool all_clicks)
{
    enum { BYTES_PER_RECORD = 200 };
    uint64_t records = 0;
    uint64_t max_cells = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t cells =
            (uint64_t)questions[i].asked.rows * (uint64_t)questions[i].asked.cols;
        records += all_clicks ? cells : 1;
        max_cells = MB_MAX(max_cells, cells);
    }
    return records * (BYTES_PER_RECORD + max_cells * 3 / 4);
}

/* Replaces each question by one for every cell. That can make millions, so the memory for them is
 * checked first. */
static minebase_status expand_all_clicks(count_questions *q, minebase_effort effort,
                                         mb_error *error)
{
    mb_buffer old_questions = q->questions;
    mb_buffer old_puzzle_of = q->puzzle_of;
    q->questions = q->puzzle_of = (mb_buffer){0};
    const mb_question *const cases = (const void *)old_questions.data;
    const size_t *const puzzle_of = (const void *)old_puzzle_of.data;
    const size_t count = old_questions.size / sizeof *cases;

    mb_counting request = {
        .questions = cases, .count = count, .effort = effort, .reserved = q->report_bytes};
    for (size_t i = 0; i < count; i++) {
        const mb_case c = cases[i].asked;
        request.reserved += (uint64_t)(c.rows * c.cols - 1) * mb_question_bytes(c);
    }
    uint64_t spare = 0;
    minebase_status status = mb_count_check(&request, &spare, error);
    for (size_t i = 0; i < count; i++) {
        const mb_case c = cases[i].asked;
        for (int cell = 0; status == MINEBASE_OK && cell < c.rows * c.cols; cell++)
            status = add_question(q, (mb_question){c, {cell / c.cols, cell % c.cols}}, puzzle_of[i],
                                  error);
    }
    mb_buffer_free(&old_questions);
    mb_buffer_free(&old_puzzle_of);
    return status;
}

/* A file may give all its cases one click, or each its own. */
static void find_clicks(count_report *report)
{
    for (size_t i = 1; i < report->count; i++)
        report->clicks_differ |=
            !mb_cells_equal(report->questions[i].click, report->questions[0].click);
    if (report->count > 0 && !report->clicks_differ)
        report->click = mb_question_click(&report->questions[0]);
}

minebase_status count_questions_read(count_questions *q, const arguments *args,
                                     minebase_effort effort, mb_error *error)
{
    if (args->count > MB_CASE_COLUMNS)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "give the numbers R C [M], or one file of queries, not %d operands",
                       args->count);
    if (args->count <= 1)
        q->input = args->count ? args->operands[0] : "-";
    MB_TRY(read_options(q, args, error));
    MB_TRY(q->input ? add_file(q, args, error) : add_operands(q, args, error));
    q->report_bytes = report_bytes((const void *)q->questions.data,
                                   q->questions.size / sizeof(mb_question), q->report.all_clicks);
    if (q->report.all_clicks)
        MB_TRY(expand_all_clicks(q, effort, error));
    q->report.questions = (const void *)q->questions.data;
    q->report.count = q->questions.size / sizeof(mb_question);
    q->report.puzzles = q->puzzles.data;
    q->report.puzzle_of = (const void *)q->puzzle_of.data;
    if (!q->report.all_clicks)
        find_clicks(&q->report);
    return MINEBASE_OK;
}

void count_questions_free(count_questions *q)
{
    mb_buffer_free(&q->questions);
    mb_buffer_free(&q->puzzles);
    mb_buffer_free(&q->puzzle_of);
}
