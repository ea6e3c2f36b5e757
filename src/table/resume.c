/* The stored boards were played before they were stored, and playing is the slow part. So each
 * block need only be what the solver gives today, which also sees through a recomputed checksum. */
#include "table/resume.h"

#include <stdlib.h>
#include <string.h>

#include "solver/corner.h"
#include "table/header.h"
#include "table/schema.h"

static minebase_status check_structure(const mb_database *db, mb_shape largest, mb_error *error)
{
    /* A query comes first, because it rolls back what a killed writer left half done. */
    int64_t extent[2];
    MB_TRY(mb_database_integers(db, "SELECT max_rows, max_cols FROM extent", extent, 2, error));
    /* The writer frees no page, and would write over one that damage had listed as free.
     * SQLite 3.40 leaves that list out of its own check when the schema has a view. */
    int64_t free_pages = 0;
    MB_TRY(mb_database_integers(db, "PRAGMA freelist_count", &free_pages, 1, error));
    mb_file_size size = {0};
    const minebase_status header = mb_header_check(db, &size, error);
    if (header != MINEBASE_UNFINISHED)
        MB_TRY(header);
    if (extent[0] != largest.rows || extent[1] != largest.cols || free_pages != 0 ||
        size.actual != size.stated)
        return mb_database_damaged(db, error, "it is not the start of this table");
    MB_TRY(mb_schema_check(db, largest, error));
    return mb_database_check(db, error);
}

static bool is_integer(sqlite3_stmt *row, int column, int64_t value)
{
    return sqlite3_column_type(row, column) == SQLITE_INTEGER &&
           sqlite3_column_int64(row, column) == value;
}

static bool row_holds(sqlite3_stmt *row, mb_shape shape, const mb_record *records)
{
    return is_integer(row, 0, shape.rows) && is_integer(row, 1, shape.cols) &&
           is_integer(row, 2, mb_block_checksum(shape, records)) &&
           sqlite3_column_type(row, 3) == SQLITE_BLOB &&
           (size_t)sqlite3_column_bytes(row, 3) == mb_block_bytes(shape) &&
           memcmp(sqlite3_column_blob(row, 3), records, mb_block_bytes(shape)) == 0;
}

static minebase_status check_rows(const mb_database *db, sqlite3_stmt *rows, mb_shape largest,
                                  mb_record *records, mb_tally *tally, mb_error *error)
{
    for (;;) {
        bool has_row = false;
        MB_TRY(mb_database_step(db, rows, &has_row, error));
        if (!has_row)
            return MINEBASE_OK;
        if (tally->shapes == (uint64_t)mb_shape_count(largest))
            return mb_database_damaged(db, error, "it has too many shapes");
        const mb_shape shape = mb_shape_at(largest, tally->shapes);
        mb_construct_shape(shape.rows, shape.cols, records);
        if (!row_holds(rows, shape, records))
            return mb_database_damaged(db, error, "a shape is not what the solver gives");
        mb_tally_add(tally, shape, mb_block_impossible(shape, records));
    }
}

minebase_status mb_resume(const mb_database *db, mb_shape largest, mb_tally *tally, mb_error *error)
{
    mb_database_distrust(db);
    MB_TRY(check_structure(db, largest, error));
    sqlite3_stmt *rows = NULL;
    MB_TRY(mb_database_prepare(
        db, "SELECT rows, cols, checksum, records FROM shapes ORDER BY rowid", &rows, error));
    mb_record *const records = malloc(mb_block_bytes(largest));
    const minebase_status status =
        records ? check_rows(db, rows, largest, records, tally, error) : MB_FAIL_MEMORY(error);
    sqlite3_finalize(rows);
    free(records);
    return status;
}
