/* The life of a virtual table, from CREATE to DROP. */
#include <string.h>

#include "cursor.h"
#include "opened.h"
#include "plan.h"

/* As in the view, board has no type, so that comparisons convert nothing. */
static const char declaration[] = "CREATE TABLE x(rows INTEGER, cols INTEGER, mines INTEGER, "
                                  "solvable INTEGER, board, wins TEXT)";

enum { MODULE, DATABASE, NAME, PATH, ARGUMENTS }; /* what SQLite passes of the CREATE statement */

typedef struct {
    sqlite3_vtab base;
    sqlite3 *db;
    opened_list *opened;
    opened_file *file;
    char *key; /* its database's name and file, its path, and last its own name */
    int name_start;
} table;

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

static int disconnect(sqlite3_vtab *base)
{
    table *const t = (table *)base;
    opened_file_release(t->file);
    sqlite3_free(t->key);
    sqlite3_free(t);
    return SQLITE_OK;
}

/* Makes a table with a file that is not open yet. *made is NULL after a failure. */
static int declare(sqlite3 *db, opened_list *opened, int count, const char *const *arguments,
                   table **made, char **error)
{
    *made = NULL;
    if (count != ARGUMENTS) {
        *error = sqlite3_mprintf("minebase takes one file name, as in minebase('minebase.db')");
        return SQLITE_ERROR;
    }
    const int code = sqlite3_declare_vtab(db, declaration);
    if (code != SQLITE_OK)
        return code;
    /* So that a view or trigger in a stranger's database cannot open a path. */
    sqlite3_vtab_config(db, SQLITE_VTAB_DIRECTONLY);
    table *const t = sqlite3_malloc64(sizeof *t);
    if (!t)
        return SQLITE_NOMEM;
    *t = (table){.db = db, .opened = opened, .file = opened_file_new(strlen(arguments[PATH]))};
    t->key = sqlite3_mprintf("%Q %Q %Q %s", arguments[DATABASE],
                             sqlite3_db_filename(db, arguments[DATABASE]), arguments[PATH],
                             arguments[NAME]);
    if (!t->file || !t->key) {
        disconnect(&t->base);
        return SQLITE_NOMEM;
    }
    t->name_start = (int)(strlen(t->key) - strlen(arguments[NAME]));
    unquote(arguments[PATH], t->file->path);
    *made = t;
    return SQLITE_OK;
}

/* Hands the table to SQLite, or frees it after a failure. */
static int finish(table *t, int code, sqlite3_vtab **made)
{
    if (code == SQLITE_OK)
        *made = &t->base;
    else
        disconnect(&t->base);
    return code;
}

/* For a table that is already in a schema. It opens nothing, so that DROP TABLE works even if the
 * file is gone. */
static int connect_table(sqlite3 *db, void *opened, int count, const char *const *arguments,
                         sqlite3_vtab **made, char **error)
{
    table *t;
    int code = declare(db, opened, count, arguments, &t, error);
    if (!t)
        return code;
    code = opened_drop_undone(opened);
    if (code != SQLITE_OK)
        return finish(t, code, made);
    opened_file *const earlier = opened_find(opened, t->key);
    if (!earlier)
        return finish(t, opened_add(opened, t->key, t->file), made);
    opened_file_release(t->file);
    t->file = earlier;
    earlier->references++;
    return finish(t, SQLITE_OK, made);
}

static int open_file(table *t)
{
    if (t->file->handle)
        return SQLITE_OK;
    char message[MINEBASE_MAX_MESSAGE];
    const minebase_status status =
        minebase_open_explained(t->file->path, &t->file->handle, message, sizeof message);
    return status == MINEBASE_OK ? SQLITE_OK : table_fail(&t->base, status, message);
}

static int create(sqlite3 *db, void *opened, int count, const char *const *arguments,
                  sqlite3_vtab **made, char **error)
{
    table *t;
    int code = declare(db, opened, count, arguments, &t, error);
    if (!t)
        return code;
    code = open_file(t);
    *error = t->base.zErrMsg;
    return finish(t, code == SQLITE_OK ? opened_add(opened, t->key, t->file) : code, made);
}

/* SQLite calls these three only at the end of the transaction that created the table. */
static int prepare_commit(sqlite3_vtab *base)
{
    return opened_drop_undone(((const table *)base)->opened);
}

static int commit(sqlite3_vtab *base)
{
    opened_prune(((const table *)base)->opened);
    return SQLITE_OK;
}

static int roll_back(sqlite3_vtab *base)
{
    const table *const t = (const table *)base;
    opened_remove(t->opened, t->file);
    return SQLITE_OK;
}

/* Within a transaction the name keeps its file, since a rollback could bring the table back. The
 * file then stays open until the name is used again or the connection closes. */
static void give_up_name(const table *t)
{
    if (sqlite3_get_autocommit(t->db))
        opened_remove(t->opened, t->file);
}

static int destroy(sqlite3_vtab *base)
{
    give_up_name((const table *)base);
    return disconnect(base);
}

static int rename_table(sqlite3_vtab *base, const char *name)
{
    const table *const t = (const table *)base;
    char *const key = sqlite3_mprintf("%.*s%s", t->name_start, t->key, name);
    if (!key)
        return SQLITE_NOMEM;
    give_up_name(t);
    const int code = opened_add(t->opened, key, t->file);
    sqlite3_free(key);
    return code;
}

static int open_cursor(sqlite3_vtab *base, sqlite3_vtab_cursor **made)
{
    table *const t = (table *)base;
    const int code = open_file(t);
    return code == SQLITE_OK ? cursor_new(t->file->handle, made) : code;
}

/* A callback of sqlite3_exec, which stops it at our module's name. */
static int is_our_module(void *unused, int count, char **values, char **names)
{
    (void)unused, (void)count, (void)names;
    return strcmp(values[0], "minebase") == 0;
}

int register_table(sqlite3 *db)
{
    /* Loading the extension again must not replace the module, which holds the open files. */
    if (sqlite3_exec(db, "PRAGMA module_list", is_our_module, NULL, NULL) == SQLITE_ABORT)
        return SQLITE_OK;

    /* Without xUpdate, it is read-only. */
    static const sqlite3_module module = {
        .xCreate = create,
        .xConnect = connect_table,
        .xBestIndex = plan_make,
        .xDisconnect = disconnect,
        .xDestroy = destroy,
        .xOpen = open_cursor,
        .xClose = cursor_close,
        .xFilter = cursor_first,
        .xNext = cursor_next,
        .xEof = cursor_is_done,
        .xColumn = cursor_column,
        .xRowid = cursor_rowid,
        .xSync = prepare_commit,
        .xCommit = commit,
        .xRollback = roll_back,
        .xRename = rename_table,
    };
    opened_list *const opened = sqlite3_malloc64(sizeof *opened);
    if (!opened)
        return SQLITE_NOMEM;
    *opened = (opened_list){.db = db};
    return sqlite3_create_module_v2(db, "minebase", &module, opened, opened_list_free);
}
