/* An SQLite connection that treats a name as a file name and fails with an mb_error. */
#ifndef MB_TABLE_DATABASE_H
#define MB_TABLE_DATABASE_H

#include <sqlite3.h>
#include <sys/stat.h>

#include "base/error.h"

/* For one thread at a time. A zeroed one is closed. */
typedef struct {
    sqlite3 *sqlite;
    char *path;            /* as the user gave it, for messages */
    struct stat as_opened; /* the file, if it is open only for reading; otherwise zero */
} mb_database;

/* `flags` are SQLITE_OPEN_*. A NULL path is a new database in memory. Close it even on failure. */
minebase_status mb_database_open(mb_database *db, const char *path, int flags, mb_error *error);

/* Also finalises the connection's statements. */
void mb_database_close(mb_database *db);

/* For a file of unknown origin: no views, triggers or virtual tables run, and no value is huge. */
void mb_database_distrust(const mb_database *db);

minebase_status mb_database_run(const mb_database *db, const char *sql, mb_error *error);
minebase_status mb_database_prepare(const mb_database *db, const char *sql,
                                    sqlite3_stmt **statement, mb_error *error);

/* Steps a statement; *has_row says whether it gave a row. */
minebase_status mb_database_step(const mb_database *db, sqlite3_stmt *statement, bool *has_row,
                                 mb_error *error);

/* Runs a statement that gives no rows, and leaves it ready to run again. */
minebase_status mb_database_execute(const mb_database *db, sqlite3_stmt *statement,
                                    mb_error *error);

/* A column of the current row as text, valid until the next step; NULL for SQL's NULL. */
minebase_status mb_database_text(sqlite3_stmt *row, int column, const char **text, mb_error *error);

/* Runs a query that must give exactly one row, of `count` integers. */
minebase_status mb_database_integers(const mb_database *db, const char *sql, int64_t *values,
                                     int count, mb_error *error);

/* SQLite's own check of its pages and indexes. */
minebase_status mb_database_check(const mb_database *db, mb_error *error);

/* Turns the connection's last SQLite error into a message and a status. */
minebase_status mb_database_failure(const mb_database *db, mb_error *error);

/* Returns MINEBASE_DAMAGED, or MINEBASE_BUSY if the file has been written over since it was opened
 * for reading. The detail may quote the file. */
minebase_status mb_database_damaged(const mb_database *db, mb_error *error, const char *format, ...)
    MB_PRINTF(3, 4);

#endif
