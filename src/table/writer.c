/* The writer keeps a rollback journal, so a killed process loses only its last transaction. It
 * syncs once, at the end: after a power cut the partial file may be anything, and resume.c checks
 * all of it anyway. */
#include "table/writer.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "table/header.h"
#include "table/resume.h"
#include "table/schema.h"

/* The number of commits shows in the file's bytes, so they go by amount and never by the clock. */
enum { COMMIT_BYTES = 4 << 20, FLUSH_BYTES = 1 << 20 };

#define SETTINGS \
    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; PRAGMA cache_size = 64;"

static minebase_status resume(mb_writer *writer, const char *path, mb_error *error)
{
    MB_TRY(mb_check_is_file(path, error));
    MB_TRY(mb_database_open(&writer->db, path, SQLITE_OPEN_READWRITE, error));
    MB_TRY(mb_resume(&writer->db, writer->largest, &writer->stored, error));
    return mb_database_run(&writer->db, SETTINGS "BEGIN", error);
}

static minebase_status start_afresh(mb_writer *writer, const mb_staging *staging, mb_error *error)
{
    mb_database_close(&writer->db);
    writer->stored = (mb_tally){0};
    writer->worth_keeping = false;
    MB_TRY(mb_staging_create(staging, error));
    MB_TRY(mb_database_open(&writer->db, staging->partial.text, SQLITE_OPEN_READWRITE, error));
    char sql[256];
    snprintf(sql, sizeof sql,
             "PRAGMA page_size = %d; PRAGMA auto_vacuum = NONE;" SETTINGS
             "BEGIN; PRAGMA application_id = %d",
             MB_PAGE_SIZE, MB_APPLICATION_ID);
    MB_TRY(mb_database_run(&writer->db, sql, error));
    return mb_schema_create(&writer->db, writer->largest, error);
}

minebase_status mb_writer_open(mb_writer *writer, const mb_staging *staging, mb_shape largest,
                               mb_error *error)
{
    *writer = (mb_writer){.largest = largest, .fd = -1, .worth_keeping = true};
    minebase_status status = resume(writer, staging->partial.text, error);
    if (status == MINEBASE_FILE_MISSING || status == MINEBASE_NOT_A_FILE ||
        mb_blames_contents(status))
        status = start_afresh(writer, staging, error);
    MB_TRY(status);
    writer->fd = open(staging->partial.text, O_WRONLY | O_CLOEXEC);
    if (writer->fd < 0)
        return MB_FAIL_ERRNO(error, "cannot open %s", staging->partial.text);
    return mb_database_prepare(&writer->db, "INSERT INTO shapes VALUES (?, ?, ?, ?)",
                               &writer->insert, error);
}

void mb_writer_close(mb_writer *writer)
{
    /* In this order: closing any descriptor of the file drops SQLite's lock on it. */
    mb_database_close(&writer->db);
    if (writer->fd >= 0)
        close(writer->fd);
}

/* Lets the disk work while the processors do, so that the final sync has little left. */
static void start_flushing(mb_writer *writer)
{
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(writer->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    writer->unflushed = 0;
}

minebase_status mb_writer_add(mb_writer *writer, const mb_block *block, mb_error *error)
{
    const mb_shape shape = mb_shape_at(writer->largest, writer->stored.shapes);
    const size_t bytes = mb_block_bytes(shape);
    sqlite3_bind_int(writer->insert, 1, shape.rows);
    sqlite3_bind_int(writer->insert, 2, shape.cols);
    sqlite3_bind_int64(writer->insert, 3, block->checksum);
    sqlite3_bind_blob(writer->insert, 4, block->records, (int)bytes, SQLITE_STATIC);
    bool has_row = false;
    MB_TRY(mb_database_step(&writer->db, writer->insert, &has_row, error));
    sqlite3_reset(writer->insert);
    mb_tally_add(&writer->stored, shape, block->impossible);

    writer->uncommitted += bytes;
    if (writer->uncommitted >= COMMIT_BYTES) {
        MB_TRY(mb_database_run(&writer->db, "COMMIT; BEGIN", error));
        writer->uncommitted = 0;
        writer->worth_keeping = true;
    }
    writer->unflushed += bytes;
    if (writer->unflushed >= FLUSH_BYTES)
        start_flushing(writer);
    return MINEBASE_OK;
}

minebase_status mb_writer_finish(mb_writer *writer, mb_error *error)
{
    const uint32_t impossible = writer->stored.impossible;
    char sql[256];
    snprintf(sql, sizeof sql,
             "UPDATE extent SET impossible = %" PRIu32 ", checksum = %" PRIu32
             "; PRAGMA user_version = %d; COMMIT",
             impossible, mb_extent_checksum(writer->largest, impossible), MB_FORMAT_VERSION);
    MB_TRY(mb_database_run(&writer->db, sql, error));
    if (fsync(writer->fd) != 0) {
        writer->worth_keeping = false; /* the cache may now show bytes that the disk lacks */
        return MB_FAIL_ERRNO(error, "cannot sync %s", writer->db.path);
    }
    writer->file_bytes = (uint64_t)lseek(writer->fd, 0, SEEK_END);
    return MINEBASE_OK;
}
