/* The writer keeps a rollback journal, so a killed process loses only its last transaction. It
 * syncs once, at the end. After a power cut the partial file may therefore hold anything, so all of
 * it is checked before a later run resumes from it. */
#include "generate/writer.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "generate/slicer.h"
#include "solver/corner.h"
#include "table/counts.h"
#include "table/schema.h"

#define SETTINGS \
    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; PRAGMA cache_size = 256;"

typedef struct {
    mb_section stored;
    mb_section fresh;
    mb_entry block[MB_MAX_CELLS];
} workspace;

static minebase_status check_structure(const mb_reader *partial, mb_error *error)
{
    const mb_database *const db = &partial->db;
    /* A query comes first, because it rolls back what a killed writer left half done. */
    int64_t extent[2];
    MB_TRY(mb_database_integers(db, "SELECT max_rows, max_cols FROM extent", extent, 2, error));
    /* The writer frees no page, and would write over one that damage had listed as free.
     * SQLite 3.40 leaves that list out of its own check when the schema has a view. */
    int64_t free_pages = 0;
    MB_TRY(mb_database_integers(db, "PRAGMA freelist_count", &free_pages, 1, error));
    const mb_table_format *format = NULL;
    mb_file_size size = {0};
    const minebase_status header = mb_header_check(db, &format, &size, error);
    if (header != MINEBASE_UNFINISHED)
        MB_TRY(header);
    if ((format && format != partial->format) || extent[0] != partial->largest.rows ||
        extent[1] != partial->largest.cols || free_pages != 0 || size.actual != size.stated)
        return mb_database_damaged(db, error, "it is not the start of this table");
    MB_TRY(mb_schema_check(db, partial->format, partial->largest, error));
    MB_TRY(mb_counts_check_rows(partial, 0, error)); /* counts come only with the last commit */
    return mb_database_check(db, error);
}

/* The stored boards were played before they were committed, and playing is the slow part. So a
 * section is only compared with what the solver gives now. That finds any change, even under a
 * checksum that was made to match. */
static minebase_status check_next_section(mb_reader *partial, workspace *work, mb_tally *tally,
                                          mb_error *error)
{
    mb_shape shape = mb_shape_at(partial->largest, tally->shapes);
    MB_TRY(mb_reader_read(partial, shape, &work->stored, error));
    mb_format_place(partial->format, partial->largest, shape, &work->fresh);
    MB_TRY(mb_slice_section(&work->fresh, mb_construct_shape, work->block, error));
    if (!mb_sections_are_equal(&work->stored, &work->fresh))
        return mb_section_damaged(&partial->db, &work->stored, "is not the solver's", error);
    for (; shape.cols <= work->stored.widest; shape.cols++)
        mb_tally_add(tally, shape, mb_section_expand(&work->stored, shape.cols, work->block));
    return MINEBASE_OK;
}

/* Succeeds if the file is the start of the very table that is being written, and then adds its
 * shapes to writer->verified. */
static minebase_status resume(mb_writer *writer, const char *path, mb_error *error)
{
    mb_reader *const partial = &writer->file;
    int64_t sections = 0;
    MB_TRY(mb_check_is_file(path, error));
    MB_TRY(mb_database_open(&partial->db, path, SQLITE_OPEN_READWRITE, error));
    mb_database_distrust(&partial->db);
    MB_TRY(check_structure(partial, error));
    MB_TRY(mb_reader_count_sections(partial, &sections, error));
    MB_TRY(mb_reader_prepare(partial, partial->format->selects, partial->selects, error));

    workspace *const work = calloc(1, sizeof *work);
    minebase_status status = work ? MINEBASE_OK : MB_FAIL_MEMORY(error);
    for (; status == MINEBASE_OK && sections > 0; sections--)
        status = check_next_section(partial, work, &writer->verified, error);
    free(work);
    MB_TRY(status);
    return mb_database_run(&partial->db, SETTINGS "BEGIN", error);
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
