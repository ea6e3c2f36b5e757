/* From named fields to a case. */
#include "queries/query.h"

#include <limits.h>

#include "base/words.h"
#include "queries/numbers.h"

static const struct {
    const char *name;
    column_kind kind;
} names[] = {
    {"rows", COLUMN_ROWS},   {"cols", COLUMN_COLS},  {"mines", COLUMN_MINES},
    {"r", COLUMN_ROWS},      {"c", COLUMN_COLS},     {"m", COLUMN_MINES},
    {"height", COLUMN_ROWS}, {"width", COLUMN_COLS}, {"columns", COLUMN_COLS},
};

const char *column_name(column_kind kind)
{
    return names[kind].name;
}

column_kind column_named(span name)
{
    name = cell_trim(name);
    for (size_t i = 0; i < MB_COUNT(names); i++)
        if (span_is_word(name, names[i].name))
            return names[i].kind;
    return COLUMN_OTHER;
}

bool column_is_board(span name)
{
    return span_is_word(cell_trim(name), "board");
}

minebase_status query_to_case(const span fields[CASE_COLUMNS], bool decimal_commas, mb_case *c,
                              mb_error *error)
{
    whole_number numbers[CASE_COLUMNS];
    for (column_kind kind = 0; kind < COLUMN_OTHER; kind++) {
        const span field = cell_trim(fields[kind]);
        if (field.length == 0)
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the %s field is missing",
                           column_name(kind));
        const char *fault = number_parse(field, &numbers[kind]);
        if (!fault && (numbers[kind].value > INT_MAX || numbers[kind].value < INT_MIN))
            fault = "is too large";
        if (fault)
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s: %s %s", column_name(kind),
                           mb_quoted(field).text, fault);
    }
    *c = (mb_case){(int)numbers[COLUMN_ROWS].value, (int)numbers[COLUMN_COLS].value,
                   (int)numbers[COLUMN_MINES].value};

    /* 2.000 mines may be 2 or 2000. If the rows are written like that too it is 2, since no board
     * has thousands of rows. */
    const char mark = numbers[COLUMN_MINES].doubtful_mark;
    const int units = mark == '.' ? c->mines : c->mines / 1000;
    const bool is_doubtful =
        mark == '.' ? numbers[COLUMN_ROWS].doubtful_mark != '.' : mark == ',' && decimal_commas;
    if (is_doubtful && mb_case_is_valid((mb_case){c->rows, c->cols, units * 1000}))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "mines: '%d%c000' is ambiguous; write %d or %d000", units, mark, units,
                       units);
    return MINEBASE_OK;
}
