/* Reads a table's sections and checks each before use. It caches none: lookup/ does that. */
#ifndef MB_TABLE_READER_H
#define MB_TABLE_READER_H

#include <pthread.h>

#include "table/header.h"

typedef struct {
    const mb_table_format *format; /* of this file */
    mb_shape largest;
    uint32_t impossible; /* cases */
    mb_file_size size;

    pthread_mutex_t lock; /* guards the connection */
    mb_database db;
    sqlite3_stmt *selects[MB_STATEMENTS];
} mb_reader;

/* After a failure there is nothing to close. */
minebase_status mb_reader_open(mb_reader *reader, const char *path, mb_error *error);
void mb_reader_close(mb_reader *reader);

/* MINEBASE_DAMAGED if the file was cut short. Such a file still opens, so that the shapes that
 * remain can be read. */
minebase_status mb_reader_check_size(const mb_reader *reader, mb_error *error);

/* MINEBASE_NOT_IN_TABLE if the shape lies beyond the table. */
minebase_status mb_reader_covers(const mb_reader *reader, mb_shape shape, mb_error *error);

/* Reads the section that holds a shape of the table, unless `section` already is that one. On
 * success it has passed its checksum and mb_section_is_valid; otherwise it is empty. Several
 * threads may call this at once. */
minebase_status mb_reader_read(mb_reader *reader, mb_shape shape, mb_section *section,
                               mb_error *error);

/* The number of sections in the file, which must hold no row outside them. */
minebase_status mb_reader_count_sections(const mb_reader *reader, int64_t *count, mb_error *error);

/* For the writer, which opens the database itself: prepares a statement for each text. */
minebase_status mb_reader_prepare(const mb_reader *reader, const char *const sql[MB_STATEMENTS],
                                  sqlite3_stmt *statements[MB_STATEMENTS], mb_error *error);

#endif
