/* The list of versions, and the stored bytes that they have in common. */
#include "table/format.h"

#include <arpa/inet.h>
#include <stddef.h>
#include <zlib.h>

/* A stored entry is three pairs of bytes: width, then height. An mb_entry has the same layout, so a
 * pool is copied without conversion. Only this file relies on that. */
enum { STORED_ENTRY = 6 };
_Static_assert(sizeof(mb_entry) == STORED_ENTRY && offsetof(mb_band, height) == 1,
               "entries in memory must be converted to and from their stored bytes");

const mb_table_format *mb_format_of_version(uint32_t version)
{
    static const mb_table_format *const formats[] = {&mb_format_1, &mb_format_2};
    for (size_t i = 0; i < MB_COUNT(formats); i++)
        if (formats[i]->version == version)
            return formats[i];
    return NULL;
}

void mb_format_place(const mb_table_format *format, mb_shape largest, mb_shape shape,
                     mb_section *section)
{
    section->rows = shape.rows;
    section->narrowest = format->shares_pools ? 1 : shape.cols;
    section->widest = format->shares_pools ? largest.cols : shape.cols;
}

uint32_t mb_checksum_shape(mb_shape shape)
{
    const uint8_t sides[] = {(uint8_t)shape.rows, (uint8_t)shape.cols};
    return (uint32_t)crc32(0, sides, sizeof sides);
}

uint32_t mb_extent_checksum(mb_shape largest, uint32_t impossible)
{
    const uint32_t big_endian = htonl(impossible);
    return (uint32_t)crc32(mb_checksum_shape(largest), (const Bytef *)&big_endian,
                           sizeof big_endian);
}

uint32_t mb_checksum_pool(const mb_section *section)
{
    return (uint32_t)crc32(mb_checksum_shape((mb_shape){section->rows, section->widest}),
                           (const Bytef *)section->pool, section->pool_size * STORED_ENTRY);
}

void mb_bind_pool(sqlite3_stmt *insert, int parameter, const mb_section *section)
{
    sqlite3_bind_blob(insert, parameter, section->pool, (int)section->pool_size * STORED_ENTRY,
                      SQLITE_STATIC);
}

minebase_status mb_section_damaged(const mb_database *db, const mb_section *section,
                                   const char *what, mb_error *error)
{
    if (section->narrowest == section->widest)
        return mb_database_damaged(db, error, "shape %dx%d %s", section->rows, section->widest,
                                   what);
    return mb_database_damaged(db, error, "the family of shapes %dx%d to %dx%d %s", section->rows,
                               section->narrowest, section->rows, section->widest, what);
}

minebase_status mb_step_in_section(const mb_database *db, sqlite3_stmt *select,
                                   const mb_section *section, bool *has_row, mb_error *error)
{
    const minebase_status status = mb_database_step(db, select, has_row, error);
    if (status == MINEBASE_DAMAGED)
        return mb_section_damaged(db, section, "is on a page that SQLite cannot read", error);
    return status;
}

minebase_status mb_fetch_pool(const mb_database *db, sqlite3_stmt *select, mb_section *section,
                              int64_t *checksum, mb_error *error)
{
    enum { CHECKSUM, POOL };
    bool found = false;
    MB_TRY(mb_step_in_section(db, select, section, &found, error));
    if (!found)
        return mb_section_damaged(db, section, "is missing", error);
    const bool is_blob = sqlite3_column_type(select, POOL) == SQLITE_BLOB;
    const size_t bytes = is_blob ? (size_t)sqlite3_column_bytes(select, POOL) : 0;
    if (bytes == 0 || bytes % STORED_ENTRY != 0 || bytes / STORED_ENTRY > MB_MAX_POOL)
        return mb_section_damaged(db, section, MB_WRONG_LENGTH, error);
    memcpy(section->pool, sqlite3_column_blob(select, POOL), bytes);
    section->pool_size = (uint32_t)(bytes / STORED_ENTRY);
    *checksum = sqlite3_column_int64(select, CHECKSUM);
    return MINEBASE_OK;
}
