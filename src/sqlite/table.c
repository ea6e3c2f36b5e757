/* The virtual table. Each row is one checked lookup, whichever columns are asked for. */
#include <string.h>

#include "plan.h"

/* As in the view, solvable and board have no type, so that comparisons convert nothing. */
static const char declaration[] =
    "CREATE TABLE x(rows INTEGER, cols INTEGER, mines INTEGER, solvable, board, wins TEXT)";

typedef struct {
    sqlite3_vtab base;
    minebase *file; /* NULL until it is needed */
    char path[];
} table;

typedef struct {
    sqlite3_vtab_cursor base;
    minebase *file;
    minebase_range ranges[KEYS];
    minebase_case at;
    minebase_answer answer;
    char board[]; /* MINEBASE_MAX_TEXT bytes, which SQLite copies from */
} cursor;

static int fail(sqlite3_vtab *t, minebase_status status, const char *message)
{
    sqlite3_free(t->zErrMsg);
    t->zErrMsg = sqlite3_mprintf("%s", message);
    return code_of(status);
}

/* SQLite passes an argument as it was typed. Within quotes, two of them stand for one. */
static void unquote(const char *typed, char *text)
{
    const size_t length = strlen(typed);
    const char quote = typed[0];
    if ((quote != '\'' && quote != '"') || typed[length - 1] != quote) {
        memcpy(text, typed, length + 1);
        return;
    }
    for (size_t at = 1; at < length - 1; at += typed[at] == quote ? 2 : 1)
        *text++ = typed[at];
    *text = '\0';
}

/* For a table that is already in a schema. It leaves the file alone, so that DROP TABLE works even
 * if that is gone. */
static int connect_table(sqlite3 *db, void *unused, int count, const char *const *words,
                         sqlite3_vtab **made, char **error)
{
    (void)unused;
    enum { MODULE, DATABASE, NAME, PATH, WORDS };
    if (count != WORDS) {
        *error = sqlite3_mprintf("minebase takes one file name, as in minebase('minebase.db')");
        return SQLITE_ERROR;
    }
    const int code = sqlite3_declare_vtab(db, declaration);
    if (code != SQLITE_OK)
        return code;
    /* So that a view or trigger in a stranger's database cannot open a path. */
    sqlite3_vtab_config(db, SQLITE_VTAB_DIRECTONLY);
    table *const t = sqlite3_malloc64(sizeof *t + strlen(words[PATH]) + 1);
    if (!t)
        return SQLITE_NOMEM;
    *t = (table){0};
    unquote(words[PATH], t->path);
    *made = &t->base;
    return SQLITE_OK;
}

static int disconnect(sqlite3_vtab *base)
{
    table *const t = (table *)base;
    minebase_close(t->file);
    sqlite3_free(t);
    return SQLITE_OK;
}

static int open_file(table *t)
{
    if (t->file)
        return SQLITE_OK;
    char message[MINEBASE_MAX_MESSAGE];
    const minebase_status status =
        minebase_open_explained(t->path, &t->file, message, sizeof message);
    return status == MINEBASE_OK ? SQLITE_OK : fail(&t->base, status, message);
}

static int create(sqlite3 *db, void *unused, int count, const char *const *words,
                  sqlite3_vtab **made, char **error)
{
    int code = connect_table(db, unused, count, words, made, error);
    if (code != SQLITE_OK)
        return code;
    code = open_file((table *)*made);
    if (code != SQLITE_OK) {
        *error = (*made)->zErrMsg;
        disconnect(*made);
    }
    return code;
}

static int open_cursor(sqlite3_vtab *base, sqlite3_vtab_cursor **made)
{
    table *const t = (table *)base;
    const int code = open_file(t);
    if (code != SQLITE_OK)
        return code;
    cursor *const c = sqlite3_malloc64(sizeof *c + MINEBASE_MAX_TEXT);
    if (!c)
        return SQLITE_NOMEM;
    *c = (cursor){.file = t->file};
    *made = &c->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *base)
{
    sqlite3_free(base);
    return SQLITE_OK;
}

static int is_done(sqlite3_vtab_cursor *base)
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

/* Looks up the first case from here on. */
static int settle(cursor *c)
{
    while (!is_done(&c->base) && !is_at_a_case(c))
        next_shape(c);
    if (is_done(&c->base))
        return SQLITE_OK;
    char message[MINEBASE_MAX_MESSAGE];
    const minebase_status status = minebase_lookup_explained(
        c->file, c->at.rows, c->at.cols, c->at.mines, &c->answer, message, sizeof message);
    return status == MINEBASE_OK ? SQLITE_OK : fail(c->base.pVtab, status, message);
}

static int first_row(sqlite3_vtab_cursor *base, int unused, const char *plan, int count,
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
    return settle(c);
}

static int next_row(sqlite3_vtab_cursor *base)
{
    cursor *const c = (cursor *)base;
    c->at.mines++;
    return settle(c);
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
static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int index)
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
static int read_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid)
{
    const minebase_case at = ((const cursor *)base)->at;
    *rowid = (at.rows * 1000LL + at.cols) * 100000 + at.mines;
    return SQLITE_OK;
}

int register_table(sqlite3 *db)
{
    /* Without xUpdate, it is read-only. */
    static const sqlite3_module module = {
        .xCreate = create,
        .xConnect = connect_table,
        .xBestIndex = plan_make,
        .xDisconnect = disconnect,
        .xDestroy = disconnect,
        .xOpen = open_cursor,
        .xClose = close_cursor,
        .xFilter = first_row,
        .xNext = next_row,
        .xEof = is_done,
        .xColumn = read_column,
        .xRowid = read_rowid,
    };
    return sqlite3_create_module(db, "minebase", &module, NULL);
}
