/* Reads the header through SQLite's own descriptor: opening and closing another would drop the
 * locks that this process holds on the file. */
#include "table/header.h"

#include <inttypes.h>
#include <string.h>

#include "os/files.h"

/* Offsets in SQLite's file header. */
enum {
    PAGE_BYTES = 16,
    WRITE_VERSION = 18,
    READ_VERSION = 19,
    PAGE_COUNT = 28,
    USER_VERSION = 60,
    APPLICATION_ID = 68,
    HEADER_BYTES = 100,
};

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

minebase_status mb_check_is_file(const char *path, mb_error *error)
{
    struct stat file;
    if (stat(path, &file) != 0) {
        if (errno == ENOENT || errno == ENOTDIR)
            return MB_FAIL(error, MINEBASE_FILE_MISSING, "there is no table at '%s'", path);
        return MB_FAIL_ERRNO(error, "cannot open %s", path);
    }
    if (!S_ISREG(file.st_mode))
        return MB_FAIL(error, MINEBASE_NOT_A_FILE, "%s is %s, not a table", path,
                       S_ISDIR(file.st_mode) ? "a folder" : "a pipe or device");
    return MINEBASE_OK;
}

static minebase_status not_a_table(const mb_database *db, minebase_status status, mb_error *error)
{
    return MB_FAIL(error, status, "%s is %s", db->path, minebase_strerror(status));
}

minebase_status mb_header_check(const mb_database *db, const mb_table_format **format,
                                mb_file_size *size, mb_error *error)
{
    sqlite3_file *file = NULL;
    sqlite3_int64 bytes = 0;
    uint8_t header[HEADER_BYTES] = {0};
    sqlite3_file_control(db->sqlite, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (!file || file->pMethods->xFileSize(file, &bytes) != SQLITE_OK ||
        file->pMethods->xRead(file, header, (int)MB_MIN(bytes, HEADER_BYTES), 0) != SQLITE_OK)
        return MB_FAIL_ERRNO(error, "cannot read %s", db->path);
    /* The page size is two bytes, big-endian, with 1 standing for 65,536. */
    const uint32_t stored = big_endian(header + PAGE_BYTES) >> 16;
    const uint64_t page = stored == 1 ? 65536 : stored;
    *size = (mb_file_size){(uint64_t)bytes, page * big_endian(header + PAGE_COUNT)};

    if (bytes == 0)
        return not_a_table(db, MINEBASE_EMPTY_FILE, error);
    if (memcmp(header, MB_SQLITE_MAGIC, sizeof MB_SQLITE_MAGIC) != 0)
        return not_a_table(db, MINEBASE_NOT_A_DATABASE, error);
    if (bytes < HEADER_BYTES)
        return mb_database_damaged(db, error, "it is cut short");
    if (big_endian(header + APPLICATION_ID) != MB_APPLICATION_ID)
        return not_a_table(db, MINEBASE_FOREIGN_DATABASE, error);

    const uint32_t version = big_endian(header + USER_VERSION);
    *format = mb_format_of_version(version);
    if (!*format && version != MB_UNFINISHED_VERSION)
        return MB_FAIL(error, MINEBASE_FORMAT_TOO_NEW,
                       "%s has format version %" PRIu32 ", newer than the %" PRIu32
                       " that this release reads",
                       db->path, version, MB_NEWEST_FORMAT->version);
    /* Reading a WAL file would create files beside it, or fail in a read-only folder. */
    if (header[WRITE_VERSION] != 1 || header[READ_VERSION] != 1)
        return mb_database_damaged(db, error,
                                   "its journal mode was changed (if on purpose, "
                                   "PRAGMA journal_mode=DELETE changes it back)");
    struct stat log;
    const char *const log_name = sqlite3_filename_wal(sqlite3_db_filename(db->sqlite, "main"));
    if (stat(log_name, &log) == 0 && log.st_size > 0)
        return mb_database_damaged(db, error, "SQLite would apply the stale -wal file beside it");
    if (version == MB_UNFINISHED_VERSION)
        return MB_FAIL(error, MINEBASE_UNFINISHED, "%s is an unfinished table", db->path);
    return MINEBASE_OK;
}
