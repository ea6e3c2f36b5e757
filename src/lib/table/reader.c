/* Opening a table, and reading one section. */
#include "table/reader.h"

#include "base/humanize.h"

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

minebase_status mb_reader_prepare(const mb_reader *reader, const char *const sql[MB_STATEMENTS],
                                  sqlite3_stmt *statements[MB_STATEMENTS], mb_error *error)
{
    for (int i = 0; i < MB_STATEMENTS && sql[i]; i++)
        MB_TRY(mb_database_prepare(&reader->db, sql[i], &statements[i], error));
    return MINEBASE_OK;
}

static minebase_status connect_to(mb_reader *reader, const char *path, mb_error *error)
{
    mb_database *const db = &reader->db;
    MB_TRY(mb_check_is_file(path, error));
    MB_TRY(mb_database_open(db, path, SQLITE_OPEN_READONLY, error));
    MB_TRY(mb_header_check(db, &reader->format, &reader->size, error));
    mb_database_distrust(db);
    if (reader->size.actual < reader->size.stated) {
        /* Despite its name, on a read-only connection this only stops SQLite refusing the file. */
        sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_DEFENSIVE, 0, NULL);
        sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    }
    /* One transaction lasts as long as the reader, so it sees one state of the file and locks it
     * once. SQLite then never looks for a journal again, which might by then be a newer table's. */
    MB_TRY(
        mb_database_run(db, "BEGIN; PRAGMA cache_size = 64; PRAGMA cell_size_check = ON", error));
    MB_TRY(read_extent(reader, error));
    return mb_reader_prepare(reader, reader->format->selects, reader->selects, error);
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

minebase_status mb_reader_count_sections(const mb_reader *reader, int64_t *count, mb_error *error)
{
    const mb_table_format *const format = reader->format;
    int64_t strays = 0;
    MB_TRY(mb_database_integers(&reader->db, format->count_sections, count, 1, error));
    if (format->count_strays)
        MB_TRY(mb_database_integers(&reader->db, format->count_strays, &strays, 1, error));
    const int most =
        mb_shape_count(reader->largest) / mb_shapes_per_section(format, reader->largest);
    strays += MB_MAX(*count - most, 0);
    if (strays > 0)
        return mb_database_damaged(&reader->db, error, "it has %s that no stored shape uses",
                                   mb_counted((uint64_t)strays, "row").text);
    return MINEBASE_OK;
}

static minebase_status fetch_and_check(mb_reader *reader, mb_section *section, mb_error *error)
{
    int64_t checksum = 0;
    pthread_mutex_lock(&reader->lock);
    const minebase_status status =
        reader->format->fetch(&reader->db, reader->selects, section, &checksum, error);
    for (int i = 0; i < MB_STATEMENTS; i++)
        sqlite3_reset(reader->selects[i]);
    pthread_mutex_unlock(&reader->lock);
    MB_TRY(status);

    if (checksum != reader->format->checksum(section))
        return mb_section_damaged(&reader->db, section, "fails its checksum", error);
    mb_case bad;
    if (!mb_section_is_valid(section, &bad))
        return mb_database_damaged(
            &reader->db, error,
            "case %d %d %d: the entry's bands are no board of that size and mine count", bad.rows,
            bad.cols, bad.mines);
    return MINEBASE_OK;
}

minebase_status mb_reader_read(mb_reader *reader, mb_shape shape, mb_section *section,
                               mb_error *error)
{
    if (mb_section_has(section, shape))
        return MINEBASE_OK;
    mb_format_place(reader->format, reader->largest, shape, section);
    const minebase_status status = fetch_and_check(reader, section, error);
    if (status != MINEBASE_OK)
        section->rows = 0;
    return status;
}
