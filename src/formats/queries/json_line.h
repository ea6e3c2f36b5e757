/* A record as one JSON object, such as a line of a JSONL file. */
#ifndef MB_QUERIES_JSON_LINE_H
#define MB_QUERIES_JSON_LINE_H

#include "attempt/query.h"
#include "queries/json_tokens.h"

/* A zeroed one is ready. */
typedef struct {
    bool wants_board; /* then json_line_board reports a flaw that follows the case */

    /* Of the last line, as far as it could be read: */
    json_tokens json;
    mb_column_places keys[MB_COLUMN_OTHER]; /* a place is the index of a token */
    char flaw[100];                         /* a syntax error or a repeated key, or else empty */
    span board;
} json_line;

/* Parses the line in place of the last one, and finds its query. */
minebase_status json_line_read(json_line *line, span text, mb_query *query, mb_error *error);

/* The column's value, or NULL. */
static inline const json_token *json_line_value(const json_line *line, mb_column_kind kind)
{
    return line->keys[kind].count > 0 ? &line->json.tokens[line->keys[kind].last + 1] : NULL;
}

/* Gives the `board` string, valid until the next read. Returns NULL, or why there is none. */
const char *json_line_board(const json_line *line, span *board);

#endif
