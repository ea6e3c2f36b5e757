/* Finds the columns among an object's keys. Each value then goes through the same reader as a field
 * of CSV, and gets the same messages. */
#include "queries/json_line.h"

#include <stdio.h>

#include "base/humanize.h"

/* A value that touches the flaw may have been cut short. */
static void find_keys(json_line *line)
{
    json_tokens *const json = &line->json;
    const json_token *const tokens = json->tokens;
    const int count = json->count;
    const size_t flaw_at = json->flaw_at;
    for (int value = 2; value < count; value++) {
        const json_token *const key = &tokens[value - 1];
        if (key->parent != 0)
            continue;
        if (tokens[value].end >= 0 && (size_t)tokens[value].end < flaw_at)
            mb_column_found(line->keys, mb_column_named(json_text(json, key)), (uint32_t)value - 1);
    }
}

/* A key that comes twice is a flaw of the line. Two names for one column leave no query. */
static minebase_status check_repeated(json_line *line, mb_column_kind kind, mb_error *error)
{
    json_tokens *const json = &line->json;
    const span first = json_text(json, &json->tokens[line->keys[kind].first]);
    const span last = json_text(json, &json->tokens[line->keys[kind].last]);
    const bool is_same = span_equals(first, last);
    if (!is_same && kind != MB_COLUMN_BOARD)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "more than one key gives %s; the second is %s", mb_column_name(kind),
                       mb_quoted(last).text);
    if (line->flaw[0] == '\0' && is_same)
        snprintf(line->flaw, sizeof line->flaw, "duplicate key %s", mb_quoted(last).text);
    else if (line->flaw[0] == '\0')
        snprintf(line->flaw, sizeof line->flaw, "more than one key gives the board");
    return MINEBASE_OK;
}

static minebase_status find_query(json_line *line, mb_query *query, mb_error *error)
{
    span fields[MB_QUERY_COLUMNS];
#pragma GCC unroll 8
    for (mb_column_kind kind = 0; (int)kind < MB_QUERY_COLUMNS; kind++) {
        const json_token *const value = json_line_value(line, kind);
        span text = json_text(&line->json, value);
        if (json_is(value, JSMN_PRIMITIVE) && kind == MB_COLUMN_MINES)
            span_take_end(&text, ".000"); /* which never stands for thousands here */
        fields[kind] = text;
        if (line->keys[kind].count > 1)
            MB_TRY(check_repeated(line, kind, error));
    }
    if (line->wants_board)
        line->board = json_text(&line->json, json_line_value(line, MB_COLUMN_BOARD));
    if (line->wants_board && line->keys[MB_COLUMN_BOARD].count > 1)
        MB_TRY(check_repeated(line, MB_COLUMN_BOARD, error));
    return mb_query_read(fields, false, query, error);
}

minebase_status json_line_read(json_line *line, span text, mb_query *query, mb_error *error)
{
    json_tokens *const json = &line->json;
#pragma GCC unroll 16 /* memset would take as long to start as all these stores */
    for (int kind = 0; kind < MB_COLUMN_OTHER; kind++)
        line->keys[kind].count = 0;
    line->flaw[0] = '\0';
    json->count = 0;
    if (text.text[0] == '[')
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "a JSON array; give one object a line, as `jq -c '.[]'` writes them");
    if (text.text[0] != '{')
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s is not a JSON object%s",
                       mb_quoted(text).text, json->tokens ? ", as the lines before it are" : "");
    MB_TRY(json_parse(json, text, error));
    if (json->flaw)
        snprintf(line->flaw, sizeof line->flaw, "not one JSON object on one line: %s, at byte %zu",
                 json->flaw, json->flaw_at + 1);
    find_keys(line);
    const minebase_status status = find_query(line, query, error);
    if (json->decoded.failed)
        return MB_FAIL_MEMORY(error);
    if (line->flaw[0] == '\0' || (line->wants_board && status == MINEBASE_OK))
        return status;
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s", line->flaw);
}

const char *json_line_board(const json_line *line, span *board)
{
    const json_token *const value = json_line_value(line, MB_COLUMN_BOARD);
    if (line->flaw[0] != '\0')
        return line->flaw;
    if (!value)
        return "the board is missing";
    if (value->type != JSMN_STRING)
        return "the board is not a JSON string";
    *board = line->board;
    return NULL;
}
