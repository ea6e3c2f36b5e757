/* The decoder of format 2: any pool and any slices, under a checksum that fits them. */
#include "fuzz/fuzz.h"
#include "generate/slicer.h"
#include "solver/corner.h"
#include "support/reference.h"
#include "table/reader.h"
#include "table/schema.h"

enum { ROWS = 4, COLS = 6, EDIT_BYTES = 4 };

static mb_section section;
static mb_entry block[ROWS * COLS];

#define MUST(call) REQUIRE((call) == MINEBASE_OK)

static mb_reader *open_table(void)
{
    static mb_reader table = {.format = &mb_format_2, .largest = {ROWS, COLS}};
    sqlite3_stmt *inserts[MB_STATEMENTS];
    mb_error error;
    MUST(mb_database_open(&table.db, NULL, SQLITE_OPEN_READWRITE, &error));
    MUST(mb_schema_create(&table.db, table.format, table.largest, &error));
    MUST(mb_reader_prepare(&table, table.format->selects, table.selects, &error));
    MUST(mb_reader_prepare(&table, table.format->inserts, inserts, &error));
    mb_format_place(table.format, table.largest, table.largest, &section);
    MUST(mb_slice_section(&section, mb_construct_shape, block, &error));
    MUST(table.format->store(&table.db, inserts, &section, &error));
    return &table;
}

/* An edit is what to change, where, and two bytes for the new value. */
static void edit(const mb_database *db, const uint8_t bytes[EDIT_BYTES])
{
    static const char *const columns[] = {"cols",  "first_mines", "last_mines",
                                          "place", "cut1",        "cut2"};
    const int64_t value = (int64_t)((uint64_t)(int8_t)bytes[2] << bytes[3] % 64);
    const int cols = bytes[1] % 8;
    const int from = bytes[1] / 8;
    const size_t kind = bytes[0] % (MB_COUNT(columns) + 4);
    char *const sql =
        kind < MB_COUNT(columns)
            ? sqlite3_mprintf(
                  "UPDATE OR IGNORE slices SET %s = %lld WHERE cols = %d AND first_mines = %d",
                  columns[kind], value, cols, from)
        : kind == 6
            ? sqlite3_mprintf("INSERT OR REPLACE INTO slices VALUES (%d, %d, %d, %d, %d, 0, 0)",
                              ROWS, cols, from, bytes[2] % 32, bytes[3] % 64)
        : kind == 7 ? sqlite3_mprintf("DELETE FROM slices WHERE cols = %d AND first_mines >= %d",
                                      cols, from)
        : kind == 8
            ? sqlite3_mprintf("UPDATE families SET pool = substr(pool, 1, %d)", bytes[1])
            : sqlite3_mprintf("UPDATE families SET pool = CAST(substr(pool, 1, %d) || X'%02X' || "
                              "substr(pool, %d) AS BLOB)",
                              bytes[1], bytes[2], bytes[1] + 2);
    mb_error error;
    mb_database_run(db, sql, &error); /* one that breaks a constraint changes nothing */
    sqlite3_free(sql);
}

static void recompute_checksum(mb_reader *table)
{
    int64_t stored = 0;
    mb_error error;
    mb_format_place(table->format, table->largest, table->largest, &section);
    const minebase_status status =
        table->format->fetch(&table->db, table->selects, &section, &stored, &error);
    for (int i = 0; i < MB_STATEMENTS; i++)
        sqlite3_reset(table->selects[i]);
    if (status != MINEBASE_OK)
        return;
    char sql[64];
    snprintf(sql, sizeof sql, "UPDATE families SET checksum = %u",
             table->format->checksum(&section));
    MUST(mb_database_run(&table->db, sql, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static mb_reader *table;
    table = table ? table : open_table();
    mb_error error;
    MUST(mb_database_run(&table->db, "BEGIN", &error));
    for (size_t at = 0; at + EDIT_BYTES <= MB_MIN(size, 12 * EDIT_BYTES); at += EDIT_BYTES)
        edit(&table->db, data + at);
    recompute_checksum(table);

    section.rows = 0;
    const minebase_status status = mb_reader_read(table, table->largest, &section, &error);
    REQUIRE(status == MINEBASE_OK || status == MINEBASE_DAMAGED);
    for (mb_case c = {ROWS, 1, 0}; status == MINEBASE_OK && c.cols <= COLS; c.cols++) {
        const mb_slicing *const shape = &section.shapes[c.cols];
        REQUIRE(shape->slices[MB_SLICES - 1].end == ROWS * c.cols);
        for (c.mines = 0; c.mines < ROWS * c.cols; c.mines++) {
            const uint32_t mines = (uint32_t)c.mines;
            REQUIRE(mb_slicing_find(shape, (uint16_t)mines).shift + mines < section.pool_size);
            REQUIRE(slow_is_valid(&section, c));
        }
    }
    MUST(mb_database_run(&table->db, "ROLLBACK", &error));
    return 0;
}
