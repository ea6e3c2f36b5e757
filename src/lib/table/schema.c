/* The schema is written down only as its SQL, so a file is compared with a new database that this
 * SQL creates in memory. */
#include "table/schema.h"

#include <string.h>

minebase_status mb_schema_create(const mb_database *db, const mb_table_format *format,
                                 mb_shape largest, mb_error *error)
{
    minebase_status status = MINEBASE_OK;
    for (const char *rest = format->schema; status == MINEBASE_OK && *rest != '\0';) {
        sqlite3_stmt *statement = NULL;
        if (sqlite3_prepare_v2(db->sqlite, rest, -1, &statement, &rest) != SQLITE_OK)
            return mb_database_failure(db, error);
        if (!statement)
            continue; /* only blanks or a comment */
        if (sqlite3_bind_parameter_count(statement) > 0) {
            sqlite3_bind_int(statement, sqlite3_bind_parameter_index(statement, ":max_rows"),
                             largest.rows);
            sqlite3_bind_int(statement, sqlite3_bind_parameter_index(statement, ":max_cols"),
                             largest.cols);
        }
        status = mb_database_execute(db, statement, error);
        sqlite3_finalize(statement);
    }
    return status;
}

/* Each query gives a row's name, then the whole row as one text, in the order of the names.
 * SQLite's statistics tables are ignored: clients often add them, and they change no result. */
typedef struct {
    const char *what;
    const char *sql;
} listing;

static const listing listings[] = {
    {"the definition of",
     "SELECT printf('%s', name), quote(type) || quote(tbl_name) || quote(sql) FROM sqlite_master "
     "WHERE NOT (type = 'table' AND name GLOB 'sqlite_stat[1-4]') ORDER BY 1"},
    {"in table mine_counts, row",
     "SELECT printf('%s', mines), quote(mines) FROM mine_counts ORDER BY 1"},
    {"in table bytes, row",
     "SELECT printf('%s', hex), quote(hex) || quote(value) FROM bytes ORDER BY 1"},
};

/* A row of a listing; `name` is NULL after the last. */
typedef struct {
    const char *name;
    const char *text;
} listed_row;

static minebase_status next_row(const mb_database *db, sqlite3_stmt *rows, listed_row *next,
                                mb_error *error)
{
    bool has_row = false;
    *next = (listed_row){0};
    MB_TRY(mb_database_step(db, rows, &has_row, error));
    if (!has_row)
        return MINEBASE_OK;
    MB_TRY(mb_database_text(rows, 0, &next->name, error));
    return mb_database_text(rows, 1, &next->text, error);
}

static minebase_status compare_rows(const mb_database *db, sqlite3_stmt *found_rows,
                                    const mb_database *fresh, sqlite3_stmt *wanted_rows,
                                    const char *what, mb_error *error)
{
    for (;;) {
        listed_row found;
        listed_row wanted;
        MB_TRY(next_row(db, found_rows, &found, error));
        MB_TRY(next_row(fresh, wanted_rows, &wanted, error));
        if (!found.name && !wanted.name)
            return MINEBASE_OK;
        const int order = !found.name ? 1 : !wanted.name ? -1 : strcmp(found.name, wanted.name);
        if (order < 0)
            return mb_database_damaged(db, error, "%s %s was added", what, found.name);
        if (order > 0)
            return mb_database_damaged(db, error, "%s %s is missing", what, wanted.name);
        if (strcmp(found.text, wanted.text) != 0)
            return mb_database_damaged(db, error, "%s %s was altered", what, found.name);
    }
}

static minebase_status compare(const mb_database *db, const mb_database *fresh, const listing *list,
                               mb_error *error)
{
    sqlite3_stmt *found = NULL;
    sqlite3_stmt *wanted = NULL;
    minebase_status status = mb_database_prepare(db, list->sql, &found, error);
    if (status == MINEBASE_OK)
        status = mb_database_prepare(fresh, list->sql, &wanted, error);
    if (status == MINEBASE_OK)
        status = compare_rows(db, found, fresh, wanted, list->what, error);
    sqlite3_finalize(found);
    sqlite3_finalize(wanted);
    return status;
}

minebase_status mb_schema_check(const mb_database *db, const mb_table_format *format,
                                mb_shape largest, mb_error *error)
{
    mb_database fresh;
    minebase_status status = mb_database_open(&fresh, NULL, SQLITE_OPEN_READWRITE, error);
    if (status == MINEBASE_OK)
        status = mb_schema_create(&fresh, format, largest, error);
    for (size_t i = 0; status == MINEBASE_OK && i < MB_COUNT(listings); i++)
        status = compare(db, &fresh, &listings[i], error);
    mb_database_close(&fresh);
    return status;
}
