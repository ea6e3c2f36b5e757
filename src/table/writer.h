/* Stores blocks in the partial file, in the order of the shapes. */
#ifndef MB_TABLE_WRITER_H
#define MB_TABLE_WRITER_H

#include "table/database.h"
#include "table/layout.h"
#include "table/staging.h"

typedef struct {
    mb_shape largest;
    mb_tally stored;
    bool worth_keeping;  /* the file may hold shapes that a later run could resume from */
    uint64_t file_bytes; /* once it is finished */

    mb_database db;
    sqlite3_stmt *insert;
    int fd; /* the same file, for syncing */
    size_t uncommitted;
    size_t unflushed;
} mb_writer;

/* Goes on from a partial file that can be trusted, or starts anew. Close it even on failure. */
minebase_status mb_writer_open(mb_writer *writer, const mb_staging *staging, mb_shape largest,
                               mb_error *error);
void mb_writer_close(mb_writer *writer);

/* What is stored of one shape. */
typedef struct {
    uint32_t checksum;
    uint32_t impossible;
    mb_record records[];
} mb_block;

/* Stores the next shape. */
minebase_status mb_writer_add(mb_writer *writer, const mb_block *block, mb_error *error);

/* Marks the file as a finished table, and syncs it. */
minebase_status mb_writer_finish(mb_writer *writer, mb_error *error);

#endif
