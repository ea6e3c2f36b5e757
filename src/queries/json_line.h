/* One line of a JSONL file. */
#ifndef MB_QUERIES_JSON_LINE_H
#define MB_QUERIES_JSON_LINE_H

#include "queries/query.h"

/* A zeroed one is ready. */
typedef struct {
    bool wants_board; /* then a flaw after the case is no error, but why there is no board */
    char flaw[100];   /* why the last line is not one JSON object; empty if it is */
    struct json_tokener *parser;
    struct json_object *object; /* as much of the last line as could be read */
} json_line;

/* Parses the line in place of the last one, and finds its case, which may still be invalid. */
minebase_status json_line_read(json_line *json, span line, mb_case *c, mb_error *error);

/* Gives the `board` string, valid until the next read. Returns NULL, or why there is none. */
const char *json_line_board(const json_line *json, span *board);

void json_line_free(json_line *json);

#endif
