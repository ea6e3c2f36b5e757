/* Opening a table, and reading one block. */
#include "table/reader.h"

#include <string.h>

#include "base/words.h"

static minebase_status read_extent(mb_reader *reader, mb_error *error)
{
    enum { ROWS, COLS, IMPOSSIBLE, CHECKSUM, COLUMNS };
    int64_t row[COLUMNS];
    MB_TRY(mb_database_integers(&reader->db,
                                "SELECT max_rows, max_cols, impossible, checksum FROM extent", row,
                                COLUMNS, error));
    reader->largest = (mb_shape){(uint8_t)row[ROWS], (uint8_t)row[COLS]};
    reader->impossible = (uint32_t)row[IMPOSSIBLE];
    if (reader->largest.rows != row[ROWS] || reader->largest.cols != row[COLS] ||
        reader->impossible != row[IMPOSSIBLE] || mb_shape_count(reader->largest) == 0 ||
        mb_extent_checksum(reader->largest, reader->impossible) != row[CHECKSUM])
        return mb_database_damaged(&reader->db, error,
                                   "the row in table extent fails its checksum");
    return MINEBASE_OK;
}

static minebase_status connect_to(mb_reader *reader, const char *path, mb_error *error)
{
    mb_database *const db = &reader->db;
    MB_TRY(mb_check_is_file(path, error));
    MB_TRY(mb_database_open(db, path, SQLITE_OPEN_READONLY, error));
    MB_TRY(mb_header_check(db, &reader->size, error));
    mb_database_distrust(db);
    if (reader->size.actual < reader->size.stated) {
        /* Despite its name, on a read-only connection this only stops SQLite refusing the file. */
        sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_DEFENSIVE, 0, NULL);
        sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    }
    /* One transaction for the reader's life: it sees one state of the file, locks once, and never
     * again looks for a journal by a name that may have passed to a newer table. */
    MB_TRY(
        mb_database_run(db, "BEGIN; PRAGMA cache_size = 256; PRAGMA cell_size_check = ON", error));
    MB_TRY(read_extent(reader, error));
    return mb_database_prepare(db,
                               "SELECT checksum, records FROM shapes WHERE rows = ? AND cols = ?",
                               &reader->select_block, error);
}

minebase_status mb_reader_open(mb_reader *reader, const char *path, mb_error *error)
{
    *reader = (mb_reader){.lock = PTHREAD_MUTEX_INITIALIZER};
    const minebase_status status = connect_to(reader, path, error);
    if (status == MINEBASE_DAMAGED)
        mb_reader_check_size(reader, error); /* the better message, if it applies */
    if (status != MINEBASE_OK)
        mb_reader_close(reader);
    return status;
}

void mb_reader_close(mb_reader *reader)
{
    mb_database_close(&reader->db);
    pthread_mutex_destroy(&reader->lock);
}

minebase_status mb_reader_check_size(const mb_reader *reader, mb_error *error)
{
    if (reader->size.actual >= reader->size.stated)
        return MINEBASE_OK;
    return mb_database_damaged(&reader->db, error, "it is cut short, to %s of its %s bytes",
                               mb_grouped(reader->size.actual).text,
                               mb_grouped(reader->size.stated).text);
}

minebase_status mb_reader_covers(const mb_reader *reader, mb_shape shape, mb_error *error)
{
    const mb_shape largest = reader->largest;
    if (shape.rows <= largest.rows && shape.cols <= largest.cols)
        return MINEBASE_OK;
    return MB_FAIL(error, MINEBASE_NOT_IN_TABLE,
                   "%dx%d lies beyond %s, which goes up to %dx%d; it needs a table of %dx%d",
                   shape.rows, shape.cols, reader->db.path, largest.rows, largest.cols,
                   MB_MAX(shape.rows, largest.rows), MB_MAX(shape.cols, largest.cols));
}

static minebase_status bad_shape(const mb_reader *reader, mb_shape shape, const char *what,
                                 mb_error *error)
{
    return mb_database_damaged(&reader->db, error, "shape %dx%d %s", shape.rows, shape.cols, what);
}

static minebase_status fetch(mb_reader *reader, mb_shape shape, mb_record *records,
                             int64_t *checksum, mb_error *error)
{
    sqlite3_stmt *const select = reader->select_block;
    sqlite3_bind_int(select, 1, shape.rows);
    sqlite3_bind_int(select, 2, shape.cols);
    bool found = false;
    const minebase_status status = mb_database_step(&reader->db, select, &found, error);
    if (status == MINEBASE_DAMAGED)
        return bad_shape(reader, shape, "is on a page that SQLite cannot read", error);
    MB_TRY(status);
    if (!found)
        return bad_shape(reader, shape, "is missing", error);
    if (sqlite3_column_type(select, 1) != SQLITE_BLOB ||
        (size_t)sqlite3_column_bytes(select, 1) != mb_block_bytes(shape))
        return bad_shape(reader, shape, "has records of the wrong length or type", error);
    *checksum = sqlite3_column_int64(select, 0);
    memcpy(records, sqlite3_column_blob(select, 1), mb_block_bytes(shape));
    return MINEBASE_OK;
}

minebase_status mb_reader_read(mb_reader *reader, mb_shape shape, mb_record *records,
                               mb_error *error)
{
    int64_t checksum = 0;
    pthread_mutex_lock(&reader->lock);
    const minebase_status status = fetch(reader, shape, records, &checksum, error);
    sqlite3_reset(reader->select_block);
    pthread_mutex_unlock(&reader->lock);
    MB_TRY(status);

    if (checksum != mb_block_checksum(shape, records))
        return bad_shape(reader, shape, "fails its checksum", error);
    const int cells = shape.rows * shape.cols;
    for (int mines = 0; mines < cells; mines++) {
        const mb_record *const record = &records[mines];
        if (!mb_record_fits(record, shape.rows, shape.cols) ||
            (mb_record_safe_cells(record) != cells - mines && mb_record_has_board(record)))
            return mb_database_damaged(
                &reader->db, error,
                "case %d %d %d: the record's bands are no board of that size and mine count",
                shape.rows, shape.cols, mines);
    }
    return MINEBASE_OK;
}
