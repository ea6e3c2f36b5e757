/* Stores sections in the partial file, and reads them back before they are committed. */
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

/* Goes on from a partial file that can be trusted, or starts anew. Close it even on failure. */
minebase_status mb_writer_open(mb_writer *writer, const mb_staging *staging,
                               const mb_table_format *format, mb_shape largest, mb_error *error);
void mb_writer_close(mb_writer *writer);

minebase_status mb_writer_add(mb_writer *writer, const mb_section *section, mb_error *error);

/* Keeps what was added, for a later run to resume from. It must have been verified. */
minebase_status mb_writer_commit(mb_writer *writer, mb_error *error);

/* Commits the rest, marks the file as a finished table, and syncs it. */
minebase_status mb_writer_finish(mb_writer *writer, mb_error *error);

#endif
