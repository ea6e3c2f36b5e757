/* Each row is one checked lookup, whichever columns are asked for. */
#include "cursor.h"

#include "plan.h"

typedef struct {
    sqlite3_vtab_cursor base;
    minebase *file;
    minebase_range ranges[KEYS];
    minebase_case at;
    minebase_answer answer;
    char board[]; /* MINEBASE_MAX_TEXT bytes, which SQLite copies from */
} cursor;

int table_fail(sqlite3_vtab *table, minebase_status status, const char *message)
{
    sqlite3_free(table->zErrMsg);
    table->zErrMsg = sqlite3_mprintf("%s", message);
    return code_of(status);
}

int cursor_new(minebase *file, sqlite3_vtab_cursor **made)
{
    cursor *const c = sqlite3_malloc64(sizeof *c + MINEBASE_MAX_TEXT);
    if (!c)
        return SQLITE_NOMEM;
    *c = (cursor){.file = file};
    *made = &c->base;
    return SQLITE_OK;
}

int cursor_close(sqlite3_vtab_cursor *base)
{
    sqlite3_free(base);
    return SQLITE_OK;
}

int cursor_is_done(sqlite3_vtab_cursor *base)
{
    const cursor *const c = (const cursor *)base;
    return c->at.rows > c->ranges[ROWS].high;
}

static bool is_at_a_case(const cursor *c)
{
    return c->at.cols <= c->ranges[COLS].high && c->at.mines <= c->ranges[MINES].high &&
           c->at.mines < c->at.rows * c->at.cols;
}

static void next_shape(cursor *c)
{
    c->at.mines = c->ranges[MINES].low;
    c->at.cols++;
    if (c->at.cols > c->ranges[COLS].high) {
        c->at.cols = c->ranges[COLS].low;
        c->at.rows++;
    }
}

/* Looks up the first valid case at or after the cursor. */
static int seek_case(cursor *c)
{
    while (!cursor_is_done(&c->base) && !is_at_a_case(c))
        next_shape(c);
    if (cursor_is_done(&c->base))
        return SQLITE_OK;
    char message[MINEBASE_MAX_MESSAGE];
    const minebase_status status = minebase_lookup_explained(
        c->file, c->at.rows, c->at.cols, c->at.mines, &c->answer, message, sizeof message);
    return status == MINEBASE_OK ? SQLITE_OK : table_fail(c->base.pVtab, status, message);
}

int cursor_first(sqlite3_vtab_cursor *base, int unused, const char *plan, int count,
                 sqlite3_value **values)
{
    (void)unused;
    cursor *const c = (cursor *)base;
    const int rows = minebase_max_rows(c->file);
    const int cols = minebase_max_cols(c->file);
    c->ranges[ROWS] = (minebase_range){1, rows};
    c->ranges[COLS] = (minebase_range){1, cols};
    c->ranges[MINES] = (minebase_range){0, rows * cols - 1};
    plan_apply(plan, count, values, c->ranges);
    c->at = (minebase_case){c->ranges[ROWS].low, c->ranges[COLS].low, c->ranges[MINES].low};
    return seek_case(c);
}

int cursor_next(sqlite3_vtab_cursor *base)
{
    cursor *const c = (cursor *)base;
    c->at.mines++;
    return seek_case(c);
}

/* Without its last newline, as in the view. */
static void result_board(sqlite3_context *context, cursor *c)
{
    const size_t length = minebase_text(&c->answer, c->board, MINEBASE_MAX_TEXT);
    sqlite3_result_text(context, c->board, (int)length - 1, SQLITE_TRANSIENT);
}

static void result_wins(sqlite3_context *context, const cursor *c)
{
    char wins[MINEBASE_MAX_COUNT_TEXT];
    char message[MINEBASE_MAX_MESSAGE];
    const minebase_status status = minebase_lookup_count_explained(
        c->file, c->at.rows, c->at.cols, c->at.mines, wins, message, sizeof message);
    if (status == MINEBASE_OK)
        sqlite3_result_text(context, wins, -1, SQLITE_TRANSIENT);
    else if (status != MINEBASE_NOT_IN_TABLE)
        result_failure(context, status, message);
}

/* The result is NULL unless it is set. */
int cursor_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int index)
{
    cursor *const c = (cursor *)base;
    switch ((column)index) {
    case ROWS:
        sqlite3_result_int(context, c->at.rows);
        break;
    case COLS:
        sqlite3_result_int(context, c->at.cols);
        break;
    case MINES:
        sqlite3_result_int(context, c->at.mines);
        break;
    case SOLVABLE:
        sqlite3_result_int(context, minebase_is_solvable(&c->answer));
        break;
    case BOARD:
        if (minebase_is_solvable(&c->answer))
            result_board(context, c);
        break;
    case WINS:
        result_wins(context, c);
        break;
    }
    return SQLITE_OK;
}

/* SQLite tells rows apart by it, as for the two sides of an OR. In decimal it is RRRCCCMMMMM. */
int cursor_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid)
{
    const minebase_case at = ((const cursor *)base)->at;
    *rowid = (at.rows * 1000LL + at.cols) * 100000 + at.mines;
    return SQLITE_OK;
}
