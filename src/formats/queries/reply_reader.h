/* Streams the records that `score` reads: JSON lines with a case, a reply and perhaps a puzzle. */
#ifndef MB_QUERIES_REPLY_READER_H
#define MB_QUERIES_REPLY_READER_H

#include "base/buffer.h"
#include "io/input.h"
#include "queries/json_line.h"

typedef struct {
    input in;
    json_line line;
    const char *field;
    mb_buffer long_line;
    mb_buffer joined_parts;
} reply_reader;

/* The spans last until the next record is read. */
typedef struct {
    mb_query query; /* any puzzle that is not null counts, even if it is no grid */
    span reply;
    span id; /* as JSON; its text is NULL if there is none */
} reply_record;

/* "-" is standard input, and `field` is the key of the reply. Close it even on failure. */
minebase_status reply_reader_open(reply_reader *reader, const char *path, const char *field,
                                  mb_error *error);
void reply_reader_close(reply_reader *reader);

/* Sets *found to false at the end. The record is on line reader->in.line. */
minebase_status reply_reader_next(reply_reader *reader, reply_record *record, bool *found,
                                  mb_error *error);

#endif
