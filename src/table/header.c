/* Reads the header through SQLite's own descriptor: opening and closing another would drop the
 * locks that this process holds on the file. */
#include "table/header.h"

#include <inttypes.h>
#include <string.h>

#include "table/layout.h"

/* Offsets in SQLite's file header. */
enum {
    WRITE_VERSION = 18,
    READ_VERSION = 19,
    USER_VERSION = 60,
    APPLICATION_ID = 68,
    HEADER_BYTES = 100,
};

static const char magic[] = "SQLite format 3";

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static minebase_status not_a_table(const mb_database *db, minebase_status status, mb_error *error)
{
    return MB_FAIL(error, status, "%s is %s", db->path, minebase_strerror(status));
}

minebase_status mb_header_check(const mb_database *db, uint64_t *bytes, mb_error *error)
{
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    uint8_t header[HEADER_BYTES] = {0};
    sqlite3_file_control(db->sqlite, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (!file || file->pMethods->xFileSize(file, &size) != SQLITE_OK ||
        file->pMethods->xRead(file, header, (int)MB_MIN(size, HEADER_BYTES), 0) != SQLITE_OK)
        return MB_FAIL_ERRNO(error, "cannot read %s", db->path);
    *bytes = (uint64_t)size;

    if (size == 0)
        return not_a_table(db, MINEBASE_EMPTY_FILE, error);
    if (memcmp(header, magic, sizeof magic) != 0)
        return not_a_table(db, MINEBASE_NOT_A_DATABASE, error);
    if (size < HEADER_BYTES)
        return mb_database_damaged(db, error, "it is cut short");
    if (big_endian(header + APPLICATION_ID) != MB_APPLICATION_ID)
        return not_a_table(db, MINEBASE_FOREIGN, error);

    const uint32_t version = big_endian(header + USER_VERSION);
    if (version > MB_FORMAT_VERSION)
        return MB_FAIL(error, MINEBASE_TOO_NEW,
                       "%s has format version %" PRIu32
                       ", newer than the %d that this release reads",
                       db->path, version, MB_FORMAT_VERSION);
    /* Reading a WAL file would create files beside it, or fail in a read-only folder. */
    if (header[WRITE_VERSION] != 1 || header[READ_VERSION] != 1)
        return mb_database_damaged(db, error,
                                   "its journal mode was changed (if on purpose, "
                                   "PRAGMA journal_mode=DELETE changes it back)");
    /* SQLite would read the missing end of a last page as zeros. 512 is its smallest page. */
    if (size % 512 != 0)
        return mb_database_damaged(db, error, "it is cut short, or has bytes added");
    if (version == MB_FORMAT_UNFINISHED)
        return MB_FAIL(error, MINEBASE_UNFINISHED, "%s is an unfinished table", db->path);
    return MINEBASE_OK;
}
