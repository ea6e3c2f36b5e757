/* Format 1: a row for each shape, with an entry for each of its cases. It is released, so nothing
 * here can change. Only the tests still write it. */
#include "table/format.h"

static const char schema[] = {
#include "schema/format1.inc"
    '\0'};

static uint64_t expected_bytes(mb_shape largest)
{
    /* A block leaves part of a page unused, and each SQL table starts a page of its own. */
    const uint64_t overhead = (uint64_t)mb_shape_count(largest) * (MB_PAGE_SIZE / 4);
    return mb_case_count(largest) * sizeof(mb_entry) + overhead + UINT64_C(16) * MB_PAGE_SIZE;
}

static minebase_status store(const mb_database *db, sqlite3_stmt *const *inserts,
                             const mb_section *section, mb_error *error)
{
    sqlite3_bind_int(inserts[0], 1, section->rows);
    sqlite3_bind_int(inserts[0], 2, section->widest);
    sqlite3_bind_int64(inserts[0], 3, mb_checksum_pool(section));
    mb_bind_pool(inserts[0], 4, section);
    return mb_database_execute(db, inserts[0], error);
}

static minebase_status fetch(const mb_database *db, sqlite3_stmt *const *selects,
                             mb_section *section, int64_t *checksum, mb_error *error)
{
    sqlite3_bind_int(selects[0], 1, section->rows);
    sqlite3_bind_int(selects[0], 2, section->widest);
    MB_TRY(mb_fetch_pool(db, selects[0], section, checksum, error));
    if (section->pool_size != (uint32_t)(section->rows * section->widest))
        return mb_section_damaged(db, section, MB_WRONG_LENGTH, error);
    mb_section_slice_widest(section);
    return MINEBASE_OK;
}

const mb_table_format mb_format_1 = {
    .version = 1,
    .schema = schema,
    .count_sections = "SELECT count(*) FROM shapes",
    .expected_bytes = expected_bytes,
    .checksum = mb_checksum_pool,
    .inserts = {"INSERT INTO shapes VALUES (?, ?, ?, ?)"},
    .store = store,
    .selects = {"SELECT checksum, records FROM shapes WHERE rows = ? AND cols = ?"},
    .fetch = fetch,
};
