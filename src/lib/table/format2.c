/* Format 2: a row for each family with its pool, and a row for each slice. */
#include "table/format.h"

#include <arpa/inet.h>
#include <zlib.h>

static const char schema[] = {
#include "schema/format2.inc"
    '\0'};

/* The statements. Running one costs as much as inserting a row, so most slices are inserted sixteen
 * at a time. OR FAIL spares SQLite the journal that it would keep to undo part of such a
 * statement. */
enum { FAMILY, SLICE, MANY_SLICES };
enum { MANY = 16 };
#define ONE_ROW "(?1, ?, ?, ?, ?, ?, ?)"
#define FOUR(rows) rows ", " rows ", " rows ", " rows

/* The columns of the SQL table `slices`, without the first, which is `rows`. */
enum { COLS, FIRST, LAST, PLACE, CUT1, CUT2, FIELDS };

static uint64_t expected_bytes(mb_shape largest)
{
    /* The narrowest shapes share nothing, and add about as much as six more columns would. */
    enum { UNSHARED_COLS = 6, SLICE_BYTES = 24, MINE_COUNT_BYTES = 10, FIXED_PAGES = 20 };
    const uint64_t rows = (uint64_t)largest.rows;
    const uint64_t entries = rows * (rows + 1) / 2 * (uint64_t)(largest.cols + UNSHARED_COLS);
    return entries * sizeof(mb_entry) +
           (uint64_t)mb_shape_count(largest) * (MB_SLICES * SLICE_BYTES + MINE_COUNT_BYTES) +
           (rows / 2 + FIXED_PAGES) * MB_PAGE_SIZE;
}

typedef struct {
    size_t count;
    uint32_t rows[MINEBASE_MAX_SIDE * MB_SLICES][FIELDS];
} slice_rows;

static void list_slices(const mb_section *section, slice_rows *list)
{
    list->count = 0;
    for (int cols = 1; cols <= section->widest; cols++) {
        for (int i = 0; i < MB_SLICES; i++) {
            const mb_slice slice = section->shapes[cols].slices[i];
            const uint32_t first = mb_slicing_start(&section->shapes[cols], i);
            const uint32_t row[FIELDS] = {(uint32_t)cols,         first,
                                          slice.end - 1U,         slice.shift + first,
                                          mb_slice_cut(slice, 0), mb_slice_cut(slice, 1)};
            if (first < slice.end)
                memcpy(list->rows[list->count++], row, sizeof row);
        }
    }
}

static uint32_t checksum(const mb_section *section)
{
    slice_rows list;
    list_slices(section, &list);
    for (size_t i = 0; i < list.count; i++)
        for (int field = 0; field < FIELDS; field++)
            list.rows[i][field] = htonl(list.rows[i][field]);
    return (uint32_t)crc32(mb_checksum_pool(section), (const Bytef *)list.rows,
                           (uInt)(list.count * sizeof list.rows[0]));
}

static minebase_status store(const mb_database *db, sqlite3_stmt *const *inserts,
                             const mb_section *section, mb_error *error)
{
    sqlite3_bind_int(inserts[FAMILY], 1, section->rows);
    sqlite3_bind_int64(inserts[FAMILY], 2, checksum(section));
    mb_bind_pool(inserts[FAMILY], 3, section);
    MB_TRY(mb_database_execute(db, inserts[FAMILY], error));

    slice_rows list;
    list_slices(section, &list);
    for (size_t at = 0; at < list.count;) {
        const int count = list.count - at >= MANY ? MANY : 1;
        sqlite3_stmt *const insert = inserts[count == MANY ? MANY_SLICES : SLICE];
        sqlite3_bind_int(insert, 1, section->rows);
        for (int i = 0; i < count; i++, at++)
            for (int field = 0; field < FIELDS; field++)
                sqlite3_bind_int64(insert, 2 + i * FIELDS + field, list.rows[at][field]);
        MB_TRY(mb_database_execute(db, insert, error));
    }
    return MINEBASE_OK;
}

/* False unless every field is an integer from 0 to MB_MAX_POOL, so that sums cannot overflow. */
static bool read_row(sqlite3_stmt *select, uint32_t row[FIELDS])
{
    for (int field = 0; field < FIELDS; field++) {
        if (sqlite3_column_type(select, field) != SQLITE_INTEGER)
            return false;
        const int64_t value = sqlite3_column_int64(select, field);
        if (value < 0 || value > MB_MAX_POOL)
            return false;
        row[field] = (uint32_t)value;
    }
    return true;
}

/* A shape's slices must follow each other from no mines to its last case. */
static minebase_status fetch_shape(const mb_database *db, sqlite3_stmt *select, mb_section *section,
                                   int cols, mb_error *error)
{
    const uint32_t cases = (uint32_t)(section->rows * cols);
    uint32_t row[FIELDS];
    uint32_t first = 0;
    for (int index = 0; first < cases; index++) {
        bool has_row = false;
        MB_TRY(mb_step_in_section(db, select, section, &has_row, error));
        if (!has_row || index == MB_SLICES || !read_row(select, row) ||
            row[COLS] != (uint32_t)cols || row[FIRST] != first || row[LAST] < first ||
            row[LAST] >= cases || row[CUT1] > UINT8_MAX || row[CUT2] > UINT8_MAX)
            return mb_section_damaged(db, section, "has a missing or malformed slice", error);
        if (row[PLACE] + (row[LAST] - first) >= section->pool_size)
            return mb_section_damaged(db, section, "has a slice that overruns its pool", error);
        const mb_slice slice = {row[PLACE] - first, (uint16_t)(row[LAST] + 1),
                                mb_cuts(row[CUT1], row[CUT2])};
        mb_slicing_set(&section->shapes[cols], index, slice);
        first = slice.end;
    }
    return MINEBASE_OK;
}

static minebase_status fetch(const mb_database *db, sqlite3_stmt *const *selects,
                             mb_section *section, int64_t *stored_checksum, mb_error *error)
{
    sqlite3_bind_int(selects[FAMILY], 1, section->rows);
    MB_TRY(mb_fetch_pool(db, selects[FAMILY], section, stored_checksum, error));
    sqlite3_bind_int(selects[SLICE], 1, section->rows);
    for (int cols = 1; cols <= section->widest; cols++)
        MB_TRY(fetch_shape(db, selects[SLICE], section, cols, error));
    bool has_more = false;
    MB_TRY(mb_step_in_section(db, selects[SLICE], section, &has_more, error));
    return has_more ? mb_section_damaged(db, section, "has a slice too many", error) : MINEBASE_OK;
}

const mb_table_format mb_format_2 = {
    .version = 2,
    .shares_pools = true,
    .has_counts = true,
    .schema = schema,
    .count_sections = "SELECT count(*) FROM families",
    .count_strays = "SELECT count(*) FROM slices WHERE rows NOT IN (SELECT rows FROM families)",
    .expected_bytes = expected_bytes,
    .checksum = checksum,
    .inserts = {[FAMILY] = "INSERT INTO families VALUES (?, ?, ?)",
                [SLICE] = "INSERT INTO slices VALUES " ONE_ROW,
                [MANY_SLICES] = "INSERT OR FAIL INTO slices VALUES " FOUR(FOUR(ONE_ROW))},
    .store = store,
    .selects = {[FAMILY] = "SELECT checksum, pool FROM families WHERE rows = ?",
                [SLICE] = "SELECT cols, first_mines, last_mines, place, cut1, cut2 FROM slices "
                          "WHERE rows = ? ORDER BY cols, first_mines"},
    .fetch = fetch,
};
