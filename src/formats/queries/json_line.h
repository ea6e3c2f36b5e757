/* One line of a JSONL file. */
#ifndef MB_QUERIES_JSON_LINE_H
#define MB_QUERIES_JSON_LINE_H

#include "attempt/query.h"

/* A zeroed one is ready. */
typedef struct {
    bool wants_board;        /* then json_line_board reports a flaw that follows the case */
    const char *const *keys; /* further keys to keep, ending with NULL */
    struct json_tokener *parser;

    /* Of the last line: */
    char flaw[100];             /* a syntax error or a repeated key; empty if it has neither */
    const char *syntax_error;   /* or NULL */
    const char *id;             /* where the value of "id" starts, if it has one */
    struct json_object *object; /* the members that matter, as far as the line could be read */
    bool has_board;
    struct json_object *board; /* one of those members; NULL for null */
} json_line;

/* Parses the line in place of the last one, and finds its question, which may still be invalid. */
minebase_status json_line_read(json_line *json, span line, mb_question *question, mb_error *error);

/* Gives the `board` string, valid until the next read. Returns NULL, or why there is none. */
const char *json_line_board(const json_line *json, span *board);

/* The bytes of a string, or any other value as JSON. They live as long as the value. */
span json_text_of(struct json_object *value);

void json_line_free(json_line *json);

#endif
