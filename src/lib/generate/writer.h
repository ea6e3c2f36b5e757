/* The partial file as a database: starting or resuming it, and committing what is stored in it. */
#ifndef MB_GENERATE_WRITER_H
#define MB_GENERATE_WRITER_H

#include "generate/staging.h"
#include "table/replay.h"

typedef struct {
    mb_reader file;     /* open for writing too; its size is set when it is finished */
    mb_tally verified;  /* the shapes resumed from; the caller adds those that it replays */
    bool worth_keeping; /* the file may hold shapes that a later run could resume from */
    sqlite3_stmt *inserts[MB_STATEMENTS];
    int fd; /* the same file, for syncing */
} mb_writer;

/* Resumes from a partial file that passes its checks, or else starts a new one. Close the writer
 * even on failure. */
minebase_status mb_writer_open(mb_writer *writer, const mb_staging *staging,
                               const mb_table_format *format, mb_shape largest, mb_error *error);
void mb_writer_close(mb_writer *writer);

/* Commits the sections stored so far, for a later run to resume from. They must be verified. */
minebase_status mb_writer_commit(mb_writer *writer, mb_error *error);

/* Commits the rest, marks the file as a finished table, and syncs it. */
minebase_status mb_writer_finish(mb_writer *writer, mb_error *error);

#endif
