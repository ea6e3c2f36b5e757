/* The schema has one copy, so a file is checked against a fresh one made in memory. */
#include "table/schema.h"

#include <string.h>

static const char schema[] = {
#include "schema/table.inc"
    '\0'};

minebase_status mb_schema_create(const mb_database *db, mb_shape largest, mb_error *error)
{
    minebase_status status = MINEBASE_OK;
    for (const char *rest = schema; status == MINEBASE_OK && *rest != '\0';) {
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
        bool has_row = false;
        status = mb_database_step(db, statement, &has_row, error);
        sqlite3_finalize(statement);
    }
    return status;
}

/* Each query gives a row's name, then the whole row as one text, in the order of the names.
 * Clients add SQLite's tables of statistics as a matter of course, and those change no result. */
typedef struct {
    const char *what;
    const char *sql;
} listing;

static const listing listings[] = {
    {"the definition of",
     "SELECT name, quote(type) || quote(tbl_name) || quote(sql) FROM sqlite_master "
     "WHERE NOT (type = 'table' AND name GLOB 'sqlite_stat[1-4]') ORDER BY name"},
    {"in table mine_counts, row", "SELECT mines, quote(mines) FROM mine_counts ORDER BY mines"},
    {"in table bytes, row", "SELECT hex, quote(hex) || quote(value) FROM bytes ORDER BY hex"},
};

static const char *column(sqlite3_stmt *row, int index)
{
    const unsigned char *const text = sqlite3_column_text(row, index);
    return text ? (const char *)text : "";
}

/* Orders two names as the listings do: numbers by value, texts by their bytes. */
static int compare_names(sqlite3_stmt *a, sqlite3_stmt *b)
{
    if (sqlite3_column_type(b, 0) != SQLITE_INTEGER)
        return strcmp(column(a, 0), column(b, 0));
    const int64_t left = sqlite3_column_int64(a, 0);
    const int64_t right = sqlite3_column_int64(b, 0);
    return (left > right) - (left < right);
}

static minebase_status compare_rows(const mb_database *db, sqlite3_stmt *found,
                                    const mb_database *fresh, sqlite3_stmt *wanted,
                                    const char *what, mb_error *error)
{
    for (;;) {
        bool has_found = false;
        bool has_wanted = false;
        MB_TRY(mb_database_step(db, found, &has_found, error));
        MB_TRY(mb_database_step(fresh, wanted, &has_wanted, error));
        if (!has_found && !has_wanted)
            return MINEBASE_OK;
        const int order = has_found && has_wanted ? compare_names(found, wanted)
                                                  : (int)has_wanted - (int)has_found;
        if (order < 0)
            return mb_database_damaged(db, error, "%s %s was added", what, column(found, 0));
        if (order > 0)
            return mb_database_damaged(db, error, "%s %s is missing", what, column(wanted, 0));
        if (strcmp(column(found, 1), column(wanted, 1)) != 0)
            return mb_database_damaged(db, error, "%s %s was altered", what, column(found, 0));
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

minebase_status mb_schema_check(const mb_database *db, mb_shape largest, mb_error *error)
{
    mb_database fresh;
    minebase_status status = mb_database_open(&fresh, NULL, SQLITE_OPEN_READWRITE, error);
    if (status == MINEBASE_OK)
        status = mb_schema_create(&fresh, largest, error);
    for (size_t i = 0; status == MINEBASE_OK && i < MB_COUNT(listings); i++)
        status = compare(db, &fresh, &listings[i], error);
    mb_database_close(&fresh);
    return status;
}
