/* minebase_solve and minebase_judge, which need no table. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "extension.h"

enum { CASE_ARGUMENTS = 3, CLICK_ARGUMENTS = 2 };

typedef struct {
    minebase_case asked;
    minebase_cell cell;
    const minebase_cell *click; /* that cell, or NULL */
    char message[MINEBASE_MAX_MESSAGE];
} question;

static bool is_null(sqlite3_value *value)
{
    return sqlite3_value_type(value) == SQLITE_NULL;
}

/* As in a comparison with an integer column, 9.0 and '9' are 9. */
static bool read_number(sqlite3_value *value, const char *name, int *number, question *q)
{
    const int type = sqlite3_value_numeric_type(value);
    const double real = sqlite3_value_double(value);
    const bool is_number = type == SQLITE_INTEGER || type == SQLITE_FLOAT;
    const bool fits = real > INT_MIN && real < INT_MAX;
    *number = fits ? (int)real : 0;
    if (is_number && fits && *number == real)
        return true;
    snprintf(q->message, sizeof q->message, "%s is %s", name,
             is_number && !fits ? "out of range" : "not a whole number");
    return false;
}

/* As in a query file, a click of two NULLs is no click, and half a click is an error. */
static bool read_click(sqlite3_value **click, question *q)
{
    if (!click || (is_null(click[0]) && is_null(click[1])))
        return true;
    minebase_cell from_1;
    if (!read_number(click[0], "the click's row", &from_1.row, q) ||
        !read_number(click[1], "the click's column", &from_1.col, q))
        return false;
    q->cell = (minebase_cell){from_1.row - 1, from_1.col - 1};
    q->click = &q->cell;
    return true;
}

/* False if the result has been set already, to NULL or to an error. `click` may be NULL. */
static bool read_question(sqlite3_context *context, sqlite3_value **numbers, sqlite3_value **click,
                          question *q)
{
    if (is_null(numbers[0]) || is_null(numbers[1]) || is_null(numbers[2]))
        return false;
    minebase_case *const c = &q->asked;
    q->click = NULL;
    if (read_number(numbers[0], "rows", &c->rows, q) &&
        read_number(numbers[1], "cols", &c->cols, q) &&
        read_number(numbers[2], "mines", &c->mines, q) && read_click(click, q) &&
        minebase_check_case(c->rows, c->cols, c->mines, q->click, q->message, sizeof q->message) ==
            MINEBASE_OK)
        return true;
    sqlite3_result_error(context, q->message, -1);
    return false;
}

/* As in the view, it has no last newline: the NUL overwrites it. */
static void result_board(sqlite3_context *context, const minebase_board *board)
{
    const size_t bytes = minebase_board_text(board, NULL, 0);
    char *const text = sqlite3_malloc64(bytes);
    if (!text) {
        sqlite3_result_error_nomem(context);
        return;
    }
    minebase_board_text(board, text, bytes);
    sqlite3_result_text(context, text, -1, sqlite3_free);
}

/* (rows, cols, mines [, click_row, click_col]) */
static void solve(sqlite3_context *context, int count, sqlite3_value **values)
{
    question q;
    if (!read_question(context, values, count > CASE_ARGUMENTS ? values + CASE_ARGUMENTS : NULL,
                       &q))
        return;
    const minebase_case c = q.asked;
    minebase_board *board = NULL;
    const minebase_status status = minebase_solve_click(c.rows, c.cols, c.mines, q.click, &board);
    if (status != MINEBASE_OK)
        result_failure(context, status, minebase_strerror(status));
    else if (board)
        result_board(context, board);
    minebase_board_free(board);
}

/* (rows, cols, mines, board [, click_row, click_col]) */
static void judge(sqlite3_context *context, int count, sqlite3_value **values)
{
    enum { BOARD = CASE_ARGUMENTS, CLICK };
    question q;
    if (!read_question(context, values, count > CLICK ? values + CLICK : NULL, &q))
        return;
    sqlite3_value *const board = values[BOARD];
    const bool claims_impossible = is_null(board);
    const char *const text =
        claims_impossible ? "Impossible" : (const char *)sqlite3_value_text(board);
    if (!text) {
        sqlite3_result_error_nomem(context);
        return;
    }
    const size_t length = claims_impossible ? strlen(text) : (size_t)sqlite3_value_bytes(board);
    const minebase_case c = q.asked;
    minebase_fault fault;
    const minebase_status status = minebase_judge_click(
        c.rows, c.cols, c.mines, q.click, text, length, &fault, q.message, sizeof q.message);
    if (status == MINEBASE_OK)
        sqlite3_result_text(context, minebase_fault_name(fault), -1, SQLITE_STATIC);
    else
        result_failure(context, status, q.message);
}

typedef void sql_function(sqlite3_context *context, int count, sqlite3_value **values);

/* Once with a click and once without. */
static int add_function(sqlite3 *db, const char *name, int count, sql_function *function)
{
    const int pure = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
    const int code = sqlite3_create_function(db, name, count, pure, NULL, function, NULL, NULL);
    if (code != SQLITE_OK)
        return code;
    return sqlite3_create_function(db, name, count + CLICK_ARGUMENTS, pure, NULL, function, NULL,
                                   NULL);
}

int register_functions(sqlite3 *db)
{
    const int code = add_function(db, "minebase_solve", CASE_ARGUMENTS, solve);
    return code == SQLITE_OK ? add_function(db, "minebase_judge", CASE_ARGUMENTS + 1, judge) : code;
}
