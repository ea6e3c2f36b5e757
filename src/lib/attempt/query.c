/* From named fields to a case and its click. */
#include "attempt/query.h"

#include <limits.h>

#include "base/humanize.h"
#include "base/numbers.h"

#define NAME(text)             \
    {                          \
        text, sizeof(text) - 1 \
    }

/* Each kind's own name comes first, in the order of the kinds. */
static const struct {
    span name;
    mb_column column;
} names[] = {
    {NAME("rows"), {MB_COLUMN_ROWS, false}},
    {NAME("cols"), {MB_COLUMN_COLS, false}},
    {NAME("mines"), {MB_COLUMN_MINES, false}},
    {NAME("click_row"), {MB_COLUMN_CLICK_ROW, false}},
    {NAME("click_col"), {MB_COLUMN_CLICK_COL, false}},
    {NAME("click"), {MB_COLUMN_CLICK, false}},
    {NAME("puzzle"), {MB_COLUMN_PUZZLE, false}},
    {NAME("board"), {MB_COLUMN_BOARD, false}},
    {NAME("solvable"), {MB_COLUMN_SOLVABLE, false}},
    {NAME("error"), {MB_COLUMN_ERROR, false}},
    {NAME("fault"), {MB_COLUMN_FAULT, false}},
    {NAME("id"), {MB_COLUMN_ID, false}},
    {NAME("solutions"), {MB_COLUMN_SOLUTIONS, false}},
    {NAME("level"), {MB_COLUMN_LEVEL, false}},
    {NAME("answer"), {MB_COLUMN_ANSWER, false}},
    {NAME("prompt"), {MB_COLUMN_PROMPT, false}},
    {NAME("r"), {MB_COLUMN_ROWS, true}},
    {NAME("c"), {MB_COLUMN_COLS, true}},
    {NAME("m"), {MB_COLUMN_MINES, true}},
    {NAME("height"), {MB_COLUMN_ROWS, true}},
    {NAME("width"), {MB_COLUMN_COLS, true}},
    {NAME("columns"), {MB_COLUMN_COLS, true}},
    {NAME("click row"), {MB_COLUMN_CLICK_ROW, false}},
    {NAME("click col"), {MB_COLUMN_CLICK_COL, false}},
    {NAME("clickrow"), {MB_COLUMN_CLICK_ROW, false}},
    {NAME("clickcol"), {MB_COLUMN_CLICK_COL, false}},
    {NAME("click-row"), {MB_COLUMN_CLICK_ROW, false}},
    {NAME("click-col"), {MB_COLUMN_CLICK_COL, false}},
};

const char *mb_column_name(mb_column_kind kind)
{
    return names[kind].name.text;
}

mb_column mb_column_named(span name)
{
#pragma GCC unroll 4 /* the usual spellings, each in one comparison */
    for (size_t i = 0; i < MB_CASE_COLUMNS; i++)
        if (name.length == names[i].name.length &&
            memcmp(name.text, names[i].name.text, names[i].name.length) == 0)
            return names[i].column;
    name = mb_field_trim(name);
#pragma GCC unroll 32 /* which turns the table into a few comparisons of lengths */
    for (size_t i = 0; i < MB_COUNT(names); i++)
        if (name.length == names[i].name.length && span_is_word(name, names[i].name.text))
            return names[i].column;
    return (mb_column){MB_COLUMN_OTHER, false};
}

static minebase_status read_number(mb_column_kind kind, span field, mb_whole_number *number,
                                   mb_error *error)
{
    field = mb_field_trim(field);
    if (field.length == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the %s field is missing",
                       mb_column_name(kind));
    const char *fault = mb_number_parse(field, number);
    if (!fault && (number->value > INT_MAX || number->value < INT_MIN))
        fault = "is too large";
    if (!fault && kind >= MB_COLUMN_CLICK_ROW && number->value < 1)
        fault = "is off the board; clicks count from 1";
    if (fault)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s: %s %s", mb_column_name(kind),
                       mb_quoted(field).text, fault);
    return MINEBASE_OK;
}

minebase_status mb_query_to_case(const span fields[MB_CASE_COLUMNS], bool decimal_commas,
                                 mb_case *c, mb_error *error)
{
    mb_whole_number numbers[MB_CASE_COLUMNS];
    for (mb_column_kind kind = 0; kind <= MB_COLUMN_MINES; kind++)
        MB_TRY(read_number(kind, fields[kind], &numbers[kind], error));
    *c = (mb_case){(int)numbers[MB_COLUMN_ROWS].value, (int)numbers[MB_COLUMN_COLS].value,
                   (int)numbers[MB_COLUMN_MINES].value};

    /* 2.000 mines may be 2 or 2000. If the rows are written like that too it is 2, since no board
     * has thousands of rows. */
    const char mark = numbers[MB_COLUMN_MINES].ambiguous_mark;
    const int units = mark == '.' ? c->mines : c->mines / 1000;
    const bool is_ambiguous =
        mark == '.' ? numbers[MB_COLUMN_ROWS].ambiguous_mark != '.' : mark == ',' && decimal_commas;
    if (is_ambiguous && mb_case_is_valid((mb_case){c->rows, c->cols, units * 1000}))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "mines: '%d%c000' is ambiguous; write %d or %d000", units, mark, units,
                       units);
    return MINEBASE_OK;
}

/* Whether the field is empty, or a missing value as Python, R or SQL write one. */
static bool is_empty(span field)
{
    static const char *const spellings[] = {"nan", "none", "na", "<na>", "n/a", "null"};
    field = mb_field_trim(field);
    for (size_t i = 0; field.length > 0 && i < MB_COUNT(spellings); i++)
        if (span_is_word(field, spellings[i]))
            return true;
    return field.length == 0;
}

/* Whether it holds two numbers, such as 5,5 or [5, 5] or {"row": 5, "col": 5}. A `click` column
 * that holds anything else is the user's own data, and is ignored. */
static bool holds_pair(span field)
{
    field = mb_field_trim(field);
    const bool has_brackets = field.length > 0 && is_one_of(field.text[0], "[({");
    int numbers = 0;
    while (field.length > 0) {
        if (is_digit(field.text[0])) {
            span_take_run(&field, "0123456789.");
            numbers++;
        } else if (has_brackets || is_one_of(field.text[0], ",; x-")) {
            field = span_from(field, 1);
        } else {
            return false;
        }
    }
    return numbers == 2;
}

/* A `puzzle` column may hold the user's own data, such as a name or a number, but a malformed grid
 * must be reported. So it counts as a grid if it is mostly cells, and has either several rows or
 * most of the case's cells. */
static bool holds_grid(span field, mb_case c)
{
    int64_t cells = 0;
    int64_t others = 0;
    bool has_rows = false;
    for (size_t i = 0; i < field.length; i++) {
        cells += is_one_of(field.text[i], "?.*cC");
        others += !is_one_of(field.text[i], "?.*cC \t\r\n/,;[]\"'");
        has_rows |= is_one_of(field.text[i], "\r\n/");
    }
    return cells > others && (has_rows || 2 * cells > (int64_t)c.rows * c.cols);
}

static minebase_status read_click(const span fields[MB_QUERY_COLUMNS], mb_question *question,
                                  mb_error *error)
{
    if (holds_pair(fields[MB_COLUMN_CLICK]))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "click holds a pair; give it as click_row and click_col, counting from 1");
    const bool has_row = !is_empty(fields[MB_COLUMN_CLICK_ROW]);
    const bool has_col = !is_empty(fields[MB_COLUMN_CLICK_COL]);
    if (has_row != has_col)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "half a click: %s is missing",
                       mb_column_name(has_row ? MB_COLUMN_CLICK_COL : MB_COLUMN_CLICK_ROW));
    if (!has_row)
        return MINEBASE_OK;
    mb_whole_number row;
    mb_whole_number col;
    MB_TRY(read_number(MB_COLUMN_CLICK_ROW, fields[MB_COLUMN_CLICK_ROW], &row, error));
    MB_TRY(read_number(MB_COLUMN_CLICK_COL, fields[MB_COLUMN_CLICK_COL], &col, error));
    question->click = (mb_cell){(int)row.value - 1, (int)col.value - 1};
    return MINEBASE_OK;
}

minebase_status mb_query_read(const span fields[MB_QUERY_COLUMNS], bool decimal_commas,
                              mb_query *query, mb_error *error)
{
    *query = (mb_query){.question = mb_question_of((mb_case){0}, NULL)};
    mb_case *const c = &query->question.asked;
    const bool is_plain = mb_digits_parse(fields[MB_COLUMN_ROWS], &c->rows) &&
                          mb_digits_parse(fields[MB_COLUMN_COLS], &c->cols) &&
                          mb_digits_parse(fields[MB_COLUMN_MINES], &c->mines);
    if (!is_plain)
        MB_TRY(mb_query_to_case(fields, decimal_commas, c, error));
    size_t rest = 0;
    for (int kind = MB_CASE_COLUMNS; kind < MB_QUERY_COLUMNS; kind++)
        rest += fields[kind].length;
    if (rest == 0)
        return MINEBASE_OK;
    if (holds_grid(fields[MB_COLUMN_PUZZLE], *c))
        query->puzzle = fields[MB_COLUMN_PUZZLE];
    return read_click(fields, &query->question, error);
}

minebase_status mb_puzzle_read(span text, mb_case c, const mb_cell *click, mb_givens *puzzle,
                               mb_error *error)
{
    *puzzle = (mb_givens){0};
    if (mb_givens_add_text(puzzle, text, error) != MINEBASE_OK ||
        mb_givens_fit(puzzle, c, click, error) != MINEBASE_OK)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the puzzle is malformed: %s",
                       error->message);
    return MINEBASE_OK;
}

minebase_status mb_query_add_click(mb_question *question, const mb_cell *click, mb_error *error)
{
    const mb_cell *const own = mb_question_click(question);
    if (click && own && !mb_cells_equal(*click, *own))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the click at row %d, column %d contradicts --click %d,%d", own->row + 1,
                       own->col + 1, click->row + 1, click->col + 1);
    if (click)
        question->click = *click;
    return MINEBASE_OK;
}
