/* Reads a table's blocks and checks each before use. It keeps none: lookup.c does that. */
#ifndef MB_TABLE_READER_H
#define MB_TABLE_READER_H

#include <pthread.h>

#include "table/header.h"
#include "table/layout.h"

typedef struct {
    mb_shape largest;
    uint32_t impossible; /* cases */
    mb_file_size size;

    pthread_mutex_t lock; /* guards the connection */
    mb_database db;
    sqlite3_stmt *select_block;
} mb_reader;

/* After a failure there is nothing to close. */
minebase_status mb_reader_open(mb_reader *reader, const char *path, mb_error *error);
void mb_reader_close(mb_reader *reader);

/* MINEBASE_DAMAGED if the file was cut short. It opens all the same, for the shapes that remain. */
minebase_status mb_reader_check_size(const mb_reader *reader, mb_error *error);

/* MINEBASE_NOT_IN_TABLE if the shape lies beyond the table. */
minebase_status mb_reader_covers(const mb_reader *reader, mb_shape shape, mb_error *error);

/* Fills records[mines] for a shape in the table. On success the checksum held, and every record
 * fits the shape and has the right number of safe cells. Threads may call it at once. */
minebase_status mb_reader_read(mb_reader *reader, mb_shape shape, mb_record *records,
                               mb_error *error);

#endif
