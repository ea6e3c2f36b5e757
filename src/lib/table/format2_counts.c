/* Format 2's three tables of counts. */
#include "table/counts.h"

#include <arpa/inet.h>
#include <inttypes.h>
#include <stdio.h>
#include <zlib.h>

/* The number of rows in stored_counts. A shape and its transpose share theirs. */
static uint64_t stored_cases(mb_shape largest, int width)
{
    const int longest = MB_MAX(largest.rows, largest.cols);
    uint64_t cases = 0;
    for (int side = 1; side <= width; side++)
        cases += (uint64_t)(side * (side + longest) * (longest - side + 1) / 2);
    return cases;
}

uint64_t mb_counts_expected_bytes(mb_shape largest, int width)
{
    enum { ROW_BYTES = 28, CELLS_PER_DIGIT = 13 }; /* cells of the largest shape, on average */
    const int max_cells = width * MB_MAX(largest.rows, largest.cols);
    return stored_cases(largest, width) * (uint64_t)(ROW_BYTES + max_cells / CELLS_PER_DIGIT);
}

static uint32_t extent_checksum(mb_shape largest, int width)
{
    const uint8_t byte = (uint8_t)width;
    return (uint32_t)crc32(mb_checksum_shape(largest), &byte, 1);
}

static uint32_t checksum_count(uint32_t checksum, const char *wins, double probability)
{
    uint64_t bits = 0;
    memcpy(&bits, &probability, sizeof bits);
    const uint32_t big_endian[] = {htonl((uint32_t)(bits >> 32)), htonl((uint32_t)bits)};
    checksum = (uint32_t)crc32(checksum, (const Bytef *)wins, (uInt)strlen(wins) + 1);
    return (uint32_t)crc32(checksum, (const Bytef *)big_endian, sizeof big_endian);
}

minebase_status mb_counts_width(mb_reader *reader, int *width, mb_error *error)
{
    enum { WIDTH, CHECKSUM, COLUMNS };
    int64_t row[COLUMNS];
    *width = 0;
    if (!reader->format->has_counts)
        return MINEBASE_OK;
    pthread_mutex_lock(&reader->lock);
    const minebase_status status = mb_database_integers(
        &reader->db, "SELECT width, checksum FROM count_extent", row, COLUMNS, error);
    pthread_mutex_unlock(&reader->lock);
    MB_TRY(status);
    if (row[WIDTH] < 0 ||
        row[WIDTH] > mb_count_width_within(reader->largest, MINEBASE_MAX_COUNT_WIDTH) ||
        row[CHECKSUM] != extent_checksum(reader->largest, (int)row[WIDTH]))
        return mb_database_damaged(&reader->db, error,
                                   "the row in table count_extent fails its checksum");
    *width = (int)row[WIDTH];
    return MINEBASE_OK;
}

static minebase_status damaged(const mb_database *db, mb_shape shape, const char *what,
                               mb_error *error)
{
    return mb_database_damaged(db, error, "the counts of shape %dx%d %s", shape.rows, shape.cols,
                               what);
}

static minebase_status next_row(const mb_database *db, sqlite3_stmt *select, mb_shape shape,
                                bool *has_row, mb_error *error)
{
    const minebase_status status = mb_database_step(db, select, has_row, error);
    return status == MINEBASE_DAMAGED
               ? damaged(db, shape, "are on a page that SQLite cannot read", error)
               : status;
}

static minebase_status fetch(const mb_database *db, sqlite3_stmt *select, mb_shape shape,
                             mb_decimals *wins, double *probabilities, mb_error *error)
{
    enum { CHECKSUM, MINES, WINS, PROBABILITY };
    uint32_t checksum = mb_checksum_shape(shape);
    int64_t stored_checksum = -1;
    mb_binomial layouts = {0};
    bool has_row = false;
    for (int mines = 0; mines < shape.rows * shape.cols; mines++) {
        const char *text = NULL;
        mb_big value;
        MB_TRY(next_row(db, select, shape, &has_row, error));
        if (!has_row || sqlite3_column_type(select, MINES) != SQLITE_INTEGER ||
            sqlite3_column_int64(select, MINES) != mines)
            return damaged(db, shape, "have a row missing or out of place", error);
        if (sqlite3_column_type(select, WINS) == SQLITE_TEXT)
            MB_TRY(mb_database_text(select, WINS, &text, error));
        if (!text ||
            !mb_big_parse((span){text, (size_t)sqlite3_column_bytes(select, WINS)}, &value) ||
            mb_big_compare(&value, mb_binomial_of(&layouts, shape.rows * shape.cols, mines)) > 0 ||
            sqlite3_column_type(select, PROBABILITY) != SQLITE_FLOAT)
            return damaged(db, shape, "have a number that cannot be right", error);
        const double probability = sqlite3_column_double(select, PROBABILITY);
        if (probabilities)
            probabilities[mines] = probability;
        MB_TRY(mb_decimals_set(wins, (size_t)mines, text, error));
        checksum = checksum_count(checksum, text, probability);
        if (sqlite3_column_type(select, CHECKSUM) == SQLITE_INTEGER)
            stored_checksum = sqlite3_column_int64(select, CHECKSUM);
    }
    MB_TRY(next_row(db, select, shape, &has_row, error));
    if (has_row)
        return damaged(db, shape, "have a row too many", error);
    return checksum == stored_checksum ? MINEBASE_OK
                                       : damaged(db, shape, "fail their checksum", error);
}

minebase_status mb_counts_read(mb_reader *reader, mb_shape shape, mb_decimals *wins,
                               double *probabilities, mb_error *error)
{
    static const char sql[] =
        "SELECT checksum, mines, wins, probability FROM counted_shapes CROSS JOIN stored_counts "
        "WHERE rows = ?1 AND cols = ?2 AND width = min(?1, ?2) AND height = max(?1, ?2) ORDER BY "
        "mines";
    MB_TRY(mb_decimals_init(wins, (size_t)mb_cell_count(shape), error));
    sqlite3_stmt *select = NULL;
    pthread_mutex_lock(&reader->lock);
    minebase_status status = mb_database_prepare(&reader->db, sql, &select, error);
    if (status == MINEBASE_OK) {
        sqlite3_bind_int(select, 1, shape.rows);
        sqlite3_bind_int(select, 2, shape.cols);
        status = fetch(&reader->db, select, shape, wins, probabilities, error);
    }
    sqlite3_finalize(select);
    pthread_mutex_unlock(&reader->lock);
    return status;
}

minebase_status mb_counts_check(mb_reader *reader, mb_shape shape, mb_error *error)
{
    mb_decimals wins;
    const minebase_status status = mb_counts_read(reader, shape, &wins, NULL, error);
    mb_decimals_free(&wins);
    return status;
}

minebase_status mb_counts_check_rows(const mb_reader *reader, int width, mb_error *error)
{
    const mb_shape largest = reader->largest;
    const int64_t wanted[] = {width * (largest.rows + largest.cols - width),
                              (int64_t)stored_cases(largest, width)};
    int64_t found[] = {0, 0};
    if (reader->format->has_counts)
        MB_TRY(mb_database_integers(
            &reader->db,
            "SELECT (SELECT count(*) FROM counted_shapes), (SELECT count(*) FROM stored_counts)",
            found, 2, error));
    for (int i = 0; i < 2; i++)
        if (found[i] != wanted[i])
            return mb_database_damaged(
                &reader->db, error, "table %s should have %" PRId64 " rows, not %" PRId64,
                i == 0 ? "counted_shapes" : "stored_counts", wanted[i], found[i]);
    return MINEBASE_OK;
}

static minebase_status store_checksum(const mb_reader *file, mb_shape shape,
                                      const mb_decimals *wins, size_t first,
                                      const double *probabilities, mb_error *error)
{
    if (shape.rows > file->largest.rows || shape.cols > file->largest.cols)
        return MINEBASE_OK;
    uint32_t checksum = mb_checksum_shape(shape);
    for (int mines = 0; mines < shape.rows * shape.cols; mines++)
        checksum = checksum_count(checksum, mb_decimal_at(wins, first + (size_t)mines),
                                  probabilities[mines]);
    char sql[96];
    snprintf(sql, sizeof sql, "INSERT INTO counted_shapes VALUES (%d, %d, %" PRIu32 ")", shape.rows,
             shape.cols, checksum);
    return mb_database_run(&file->db, sql, error);
}

minebase_status mb_counts_store(const mb_reader *file, mb_shape shape, const mb_decimals *wins,
                                size_t first, const double *probabilities, mb_error *error)
{
    sqlite3_stmt *insert = NULL;
    minebase_status status = mb_database_prepare(
        &file->db, "INSERT INTO stored_counts VALUES (?, ?, ?, ?, ?)", &insert, error);
    for (int mines = 0; status == MINEBASE_OK && mines < shape.rows * shape.cols; mines++) {
        sqlite3_bind_int(insert, 1, shape.rows);
        sqlite3_bind_int(insert, 2, shape.cols);
        sqlite3_bind_int(insert, 3, mines);
        sqlite3_bind_text(insert, 4, mb_decimal_at(wins, first + (size_t)mines), -1, SQLITE_STATIC);
        sqlite3_bind_double(insert, 5, probabilities[mines]);
        status = mb_database_execute(&file->db, insert, error);
    }
    sqlite3_finalize(insert);
    MB_TRY(status);
    if (shape.rows != shape.cols)
        MB_TRY(store_checksum(file, (mb_shape){shape.cols, shape.rows}, wins, first, probabilities,
                              error));
    return store_checksum(file, shape, wins, first, probabilities, error);
}

minebase_status mb_counts_store_width(const mb_reader *file, int width, mb_error *error)
{
    char sql[96];
    snprintf(sql, sizeof sql, "UPDATE count_extent SET width = %d, checksum = %" PRIu32, width,
             extent_checksum(file->largest, width));
    return file->format->has_counts ? mb_database_run(&file->db, sql, error) : MINEBASE_OK;
}
