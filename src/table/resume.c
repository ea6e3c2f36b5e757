/* The stored boards were played before they were stored, and playing is the slow part. So each
 * block need only be what the solver gives today, which also sees through a recomputed checksum. */
#include "table/resume.h"

#include <stdlib.h>
#include <string.h>

#include "solver/corner.h"
#include "table/header.h"
#include "table/schema.h"

static bool structure_is_sound(const mb_database *db, mb_shape largest)
{
    mb_error ignored;
    int64_t extent[2];
    /* The query comes first, because it rolls back what a killed writer left half done. */
    if (mb_database_integers(db, "SELECT max_rows, max_cols FROM extent", extent, 2, &ignored) !=
            MINEBASE_OK ||
        extent[0] != largest.rows || extent[1] != largest.cols)
        return false;
    /* The writer frees no page, and would write over one that damage had listed as free.
     * SQLite 3.40 leaves that list out of its own check when the schema has a view. */
    int64_t free_pages = 0;
    if (mb_database_integers(db, "PRAGMA freelist_count", &free_pages, 1, &ignored) !=
            MINEBASE_OK ||
        free_pages != 0)
        return false;
    mb_file_size size = {0};
    const minebase_status header = mb_header_check(db, &size, &ignored);
    return (header == MINEBASE_UNFINISHED || header == MINEBASE_OK) && size.actual == size.stated &&
           mb_schema_check(db, largest, &ignored) == MINEBASE_OK &&
           mb_database_check(db, &ignored) == MINEBASE_OK;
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

static bool rows_are_right(sqlite3_stmt *rows, mb_shape largest, mb_record *records,
                           mb_tally *tally)
{
    int code = SQLITE_ROW;
    while ((code = sqlite3_step(rows)) == SQLITE_ROW) {
        if (tally->shapes == (uint64_t)mb_shape_count(largest))
            return false;
        const mb_shape shape = mb_shape_at(largest, tally->shapes);
        mb_construct_shape(shape.rows, shape.cols, records);
        if (!row_holds(rows, shape, records))
            return false;
        mb_tally_add(tally, shape, mb_block_impossible(shape, records));
    }
    return code == SQLITE_DONE;
}

bool mb_resume(const mb_database *db, mb_shape largest, mb_tally *tally)
{
    mb_database_distrust(db);
    mb_error ignored;
    sqlite3_stmt *rows = NULL;
    mb_record *const records = malloc(mb_block_bytes(largest));
    const bool trusted =
        records && structure_is_sound(db, largest) &&
        mb_database_prepare(db, "SELECT rows, cols, checksum, records FROM shapes ORDER BY rowid",
                            &rows, &ignored) == MINEBASE_OK &&
        rows_are_right(rows, largest, records, tally);
    sqlite3_finalize(rows);
    free(records);
    return trusted;
}
