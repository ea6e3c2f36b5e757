/* One line of a JSONL file. */
#ifndef MB_QUERIES_JSON_RECORD_H
#define MB_QUERIES_JSON_RECORD_H

#include "queries/numbers.h"

/* A zeroed record is empty. */
typedef struct {
    struct json_t *object;
    bool forgives_board; /* a line that is JSON up to its board is a record without one */
} json_record;

/* Parses the line in place of the last one, and finds its case, which may still be invalid. */
minebase_status json_record_read(json_record *record, span line, mb_case *c, mb_error *error);

/* The `board` string, valid until the next read. False if it is missing or of another type. */
bool json_record_board(const json_record *record, span *board);

void json_record_free(json_record *record);

#endif
