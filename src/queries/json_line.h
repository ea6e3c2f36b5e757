/* One line of a JSONL file. */
#ifndef MB_QUERIES_JSON_LINE_H
#define MB_QUERIES_JSON_LINE_H

#include "queries/query.h"

/* A zeroed one is empty. */
typedef struct {
    struct json_t *object;
    bool forgives_board; /* a line that is JSON up to its board is a line without one */
} json_line;

/* Parses the line in place of the last one, and finds its case, which may still be invalid. */
minebase_status json_line_read(json_line *json, span line, mb_case *c, mb_error *error);

/* The `board` string, valid until the next read. False if it is missing or of another type. */
bool json_line_board(const json_line *json, span *board);

void json_line_free(json_line *json);

#endif
