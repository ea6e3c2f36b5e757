/* Calls to SQLite, with its failures turned into ours. */
#include "table/database.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"

enum { MAX_VALUE_BYTES = 1 << 19, BUSY_WAIT_MS = 250 };

minebase_status mb_database_damaged(const mb_database *db, mb_error *error, const char *format, ...)
{
    /* SQLite's lock keeps out only other users of SQLite; `cp` writes over the file regardless. */
    const bool is_read_only = db->as_opened.st_nlink > 0;
    if (is_read_only && mb_was_overwritten(sqlite3_db_filename(db->sqlite, "main"), &db->as_opened))
        return MB_FAIL(error, MINEBASE_BUSY,
                       "%s changed while it was being read: another program wrote over it",
                       db->path);
    char detail[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);

    return MB_FAIL(error, MINEBASE_DAMAGED, "%s is damaged: %s", db->path, detail);
}

static minebase_status system_failure(const mb_database *db, int number, mb_error *error)
{
    errno = number != 0 ? number : EIO;
    return MB_FAIL_ERRNO(error, "cannot use %s", db->path);
}

/* The errno of the last read or write that failed, or 0. */
static int file_errno(const mb_database *db)
{
    int number = 0;
    sqlite3_file_control(db->sqlite, "main", SQLITE_FCNTL_LAST_ERRNO, &number);
    return number;
}

minebase_status mb_database_failure(const mb_database *db, mb_error *error)
{
    const int code = sqlite3_extended_errcode(db->sqlite);
    if (code == SQLITE_READONLY_ROLLBACK)
        return MB_FAIL(error, MINEBASE_UNFINISHED,
                       "%s has an unfinished write, recorded in the -journal file beside it",
                       db->path);
    if (code == SQLITE_IOERR_NOMEM)
        return MB_FAIL_MEMORY(error);
    switch (code & 0xFF) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        return MB_FAIL(error, MINEBASE_BUSY, "%s is busy: another program is writing it", db->path);
    case SQLITE_NOMEM:
        return MB_FAIL_MEMORY(error);
    case SQLITE_FULL:
        return system_failure(db, ENOSPC, error);
    case SQLITE_READONLY:
    case SQLITE_PERM:
        return system_failure(db, EACCES, error);
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR: {
        /* A failed commit resets sqlite3_system_errno, but not the file's own errno. */
        const int number = sqlite3_system_errno(db->sqlite);
        return system_failure(db, number != 0 ? number : file_errno(db), error);
    }
    default:
        return mb_database_damaged(db, error, "%s", sqlite3_errmsg(db->sqlite));
    }
}

/* SQLite limits the length of the absolute name with "-journal" added, but reports only that it
 * cannot open the file. */
static minebase_status check_length(const char *name, const char *path, mb_error *error)
{
    sqlite3_vfs *const system = sqlite3_vfs_find(NULL);
    if (!system)
        return MB_FAIL_MEMORY(error);
    const size_t longest = (size_t)system->mxPathname - strlen("-journal");
    mb_path full = {{0}};
    system->xFullPathname(system, name, sizeof full.text - 1, full.text);
    if (strlen(full.text) <= longest)
        return MINEBASE_OK;
    return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                   "cannot use %s: its full path is too long, at %zu bytes; SQLite takes %zu", path,
                   strlen(full.text), longest);
}

/* SQLite reports a file system without locks as a busy file or a failed read. Only errno tells. */
static bool lacks_locks(sqlite3 *sqlite)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(sqlite, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    errno = 0;
    if (file->pMethods->xLock(file, SQLITE_LOCK_SHARED) != SQLITE_OK)
        return mb_errno_says_no_locks();
    file->pMethods->xUnlock(file, SQLITE_LOCK_NONE);
    return false;
}

/* We can do without SQLite's locks: a finished table is never written, and a generator has a lock
 * of its own. */
static int open_file(sqlite3 **sqlite, const char *name, int flags)
{
    const int code = sqlite3_open_v2(name, sqlite, flags, NULL);
    if (code != SQLITE_OK || flags & SQLITE_OPEN_MEMORY || !lacks_locks(*sqlite))
        return code;
    sqlite3_close(*sqlite);
    return sqlite3_open_v2(name, sqlite, flags, "unix-none");
}

minebase_status mb_database_open(mb_database *db, const char *path, int flags, mb_error *error)
{
    *db = (mb_database){.path = strdup(path ? path : "memory")};
    if (!db->path)
        return MB_FAIL_MEMORY(error);
    /* "./" keeps SQLite from reading "file:...", ":memory:" or "" as anything but a file. */
    mb_path name = {{0}};
    if (path)
        MB_TRY(mb_path_join(&name, path[0] == '/' ? "" : "./", path, error));
    flags |= SQLITE_OPEN_NOMUTEX | (path ? 0 : SQLITE_OPEN_MEMORY);
    const int code = open_file(&db->sqlite, name.text, flags);
    if (code == SQLITE_NOMEM)
        return MB_FAIL_MEMORY(error);
    if (code == SQLITE_CANTOPEN)
        MB_TRY(check_length(name.text, db->path, error));
    if (code != SQLITE_OK)
        return mb_database_failure(db, error);
    if (flags & SQLITE_OPEN_READONLY)
        stat(name.text, &db->as_opened);
    sqlite3_busy_timeout(db->sqlite, BUSY_WAIT_MS);
    return MINEBASE_OK;
}

void mb_database_close(mb_database *db)
{
    while (db->sqlite && sqlite3_next_stmt(db->sqlite, NULL))
        sqlite3_finalize(sqlite3_next_stmt(db->sqlite, NULL));
    sqlite3_close(db->sqlite);
    free(db->path);
    *db = (mb_database){0};
}

void mb_database_distrust(const mb_database *db)
{
    sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_drop_modules(db->sqlite, NULL);
    sqlite3_limit(db->sqlite, SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES);
}

minebase_status mb_database_run(const mb_database *db, const char *sql, mb_error *error)
{
    const int code = sqlite3_exec(db->sqlite, sql, NULL, NULL, NULL);
    return code == SQLITE_OK ? MINEBASE_OK : mb_database_failure(db, error);
}

minebase_status mb_database_prepare(const mb_database *db, const char *sql,
                                    sqlite3_stmt **statement, mb_error *error)
{
    const int code = sqlite3_prepare_v2(db->sqlite, sql, -1, statement, NULL);
    return code == SQLITE_OK ? MINEBASE_OK : mb_database_failure(db, error);
}

minebase_status mb_database_step(const mb_database *db, sqlite3_stmt *statement, bool *has_row,
                                 mb_error *error)
{
    const int code = sqlite3_step(statement);
    *has_row = code == SQLITE_ROW;
    return *has_row || code == SQLITE_DONE ? MINEBASE_OK : mb_database_failure(db, error);
}

minebase_status mb_database_execute(const mb_database *db, sqlite3_stmt *statement, mb_error *error)
{
    bool has_row = false;
    const minebase_status status = mb_database_step(db, statement, &has_row, error);
    sqlite3_reset(statement);
    return status;
}

minebase_status mb_database_text(sqlite3_stmt *row, int column, const char **text, mb_error *error)
{
    const bool is_null = sqlite3_column_type(row, column) == SQLITE_NULL;
    *text = (const char *)sqlite3_column_text(row, column);
    return *text || is_null ? MINEBASE_OK : MB_FAIL_MEMORY(error);
}

static minebase_status read_integers(const mb_database *db, sqlite3_stmt *query, int64_t *values,
                                     int count, mb_error *error)
{
    bool good = false;
    MB_TRY(mb_database_step(db, query, &good, error));
    for (int i = 0; i < count; i++) {
        good = good && sqlite3_column_type(query, i) == SQLITE_INTEGER;
        values[i] = good ? sqlite3_column_int64(query, i) : 0;
    }
    bool more = false;
    if (good)
        MB_TRY(mb_database_step(db, query, &more, error));
    if (!good || more)
        return mb_database_damaged(db, error, "%s is not one row of integers", sqlite3_sql(query));
    return MINEBASE_OK;
}

minebase_status mb_database_integers(const mb_database *db, const char *sql, int64_t *values,
                                     int count, mb_error *error)
{
    sqlite3_stmt *query = NULL;
    MB_TRY(mb_database_prepare(db, sql, &query, error));
    const minebase_status status = read_integers(db, query, values, count, error);
    sqlite3_finalize(query);
    return status;
}

/* Some versions of SQLite report a failed allocation or read as damage. errno tells them apart. */
static minebase_status read_check_result(const mb_database *db, sqlite3_stmt *check,
                                         mb_error *error)
{
    bool has_row = false;
    const char *result = NULL;
    errno = 0;
    MB_TRY(mb_database_step(db, check, &has_row, error));
    if (has_row)
        MB_TRY(mb_database_text(check, 0, &result, error));
    if (result && strcmp(result, "ok") == 0)
        return MINEBASE_OK;
    if (errno == ENOMEM)
        return MB_FAIL_MEMORY(error);
    if (file_errno(db) != 0)
        return system_failure(db, file_errno(db), error);
    if (!result)
        result = "nothing";
    const char *const below = strchr(result, '\n'); /* its first line may be only a heading */
    return mb_database_damaged(db, error, "SQLite's own check says: %.*s%s%s",
                               (int)strcspn(result, "\n"), result, below ? " " : "",
                               below ? below + 1 : "");
}

minebase_status mb_database_check(const mb_database *db, mb_error *error)
{
    sqlite3_stmt *check = NULL;
    MB_TRY(mb_database_prepare(db, "PRAGMA integrity_check(1)", &check, error));
    const minebase_status status = read_check_result(db, check, error);
    sqlite3_finalize(check);
    return status;
}
