/* The writer keeps a rollback journal, so a killed process loses only its last transaction. It
 * syncs once, at the end: after a power cut the partial file may be anything, and resume.c checks
 * all of it anyway. */
#include "generate/writer.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "generate/resume.h"
#include "table/schema.h"

#define SETTINGS \
    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; PRAGMA cache_size = 256;"

static minebase_status resume(mb_writer *writer, const char *path, mb_error *error)
{
    MB_TRY(mb_check_is_file(path, error));
    MB_TRY(mb_database_open(&writer->file.db, path, SQLITE_OPEN_READWRITE, error));
    MB_TRY(mb_resume(&writer->file, &writer->verified, error));
    return mb_database_run(&writer->file.db, SETTINGS "BEGIN", error);
}

static minebase_status start_afresh(mb_writer *writer, const mb_staging *staging, mb_error *error)
{
    mb_reader *const file = &writer->file;
    mb_database_close(&file->db);
    writer->verified = (mb_tally){0};
    writer->worth_keeping = false;
    MB_TRY(mb_staging_create(staging, error));
    MB_TRY(mb_database_open(&file->db, staging->partial.text, SQLITE_OPEN_READWRITE, error));
    char sql[256];
    snprintf(sql, sizeof sql,
             "PRAGMA page_size = %d; PRAGMA auto_vacuum = NONE;" SETTINGS
             "BEGIN; PRAGMA application_id = %d",
             MB_PAGE_SIZE, MB_APPLICATION_ID);
    MB_TRY(mb_database_run(&file->db, sql, error));
    MB_TRY(mb_schema_create(&file->db, file->format, file->largest, error));
    return mb_reader_prepare(file, file->format->selects, file->selects, error);
}

minebase_status mb_writer_open(mb_writer *writer, const mb_staging *staging,
                               const mb_table_format *format, mb_shape largest, mb_error *error)
{
    *writer = (mb_writer){
        .file = {.format = format, .largest = largest, .lock = PTHREAD_MUTEX_INITIALIZER},
        .worth_keeping = true,
        .fd = -1,
    };
    minebase_status status = resume(writer, staging->partial.text, error);
    if (status == MINEBASE_FILE_MISSING || status == MINEBASE_NOT_A_FILE ||
        mb_blames_contents(status))
        status = start_afresh(writer, staging, error);
    MB_TRY(status);
    writer->fd = open(staging->partial.text, O_WRONLY | O_CLOEXEC);
    if (writer->fd < 0)
        return MB_FAIL_ERRNO(error, "cannot open %s", staging->partial.text);
    return mb_reader_prepare(&writer->file, format->inserts, writer->inserts, error);
}

void mb_writer_close(mb_writer *writer)
{
    /* In this order: closing any descriptor of the file drops SQLite's lock on it. */
    mb_reader_close(&writer->file);
    if (writer->fd >= 0)
        close(writer->fd);
}

minebase_status mb_writer_add(mb_writer *writer, const mb_section *section, mb_error *error)
{
    return writer->file.format->store(&writer->file.db, writer->inserts, section, error);
}

minebase_status mb_writer_commit(mb_writer *writer, mb_error *error)
{
    MB_TRY(mb_database_run(&writer->file.db, "COMMIT; BEGIN", error));
    writer->worth_keeping = true;
    return MINEBASE_OK;
}

minebase_status mb_writer_finish(mb_writer *writer, mb_error *error)
{
    mb_reader *const file = &writer->file;
    file->impossible = writer->verified.impossible;
    char sql[256];
    snprintf(sql, sizeof sql,
             "UPDATE extent SET impossible = %" PRIu32 ", checksum = %" PRIu32
             "; PRAGMA user_version = %" PRIu32 "; COMMIT",
             file->impossible, mb_extent_checksum(file->largest, file->impossible),
             file->format->version);
    MB_TRY(mb_database_run(&file->db, sql, error));
    if (fsync(writer->fd) != 0) {
        writer->worth_keeping = false; /* the cache may now show bytes that the disk lacks */
        return MB_FAIL_ERRNO(error, "cannot sync %s", file->db.path);
    }
    file->size.actual = file->size.stated = (uint64_t)lseek(writer->fd, 0, SEEK_END);
    return MINEBASE_OK;
}
