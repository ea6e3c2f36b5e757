/* Finds the case and the board in a JSON object. */
#include "queries/json_line.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"

enum { NUMBER_TEXT = 32 };

void json_line_free(json_line *json)
{
    json_decref(json->object);
    json->object = NULL;
}

/* Every value goes through the same reader as a CSV field, and gets the same messages. */
static span as_field(const json_t *value, char text[NUMBER_TEXT])
{
    if (json_is_string(value))
        return (span){json_string_value(value), json_string_length(value)};
    if (json_is_number(value))
        snprintf(text, NUMBER_TEXT, "%.17g", json_number_value(value));
    else if (json_is_boolean(value))
        snprintf(text, NUMBER_TEXT, "%s", json_is_true(value) ? "true" : "false");
    else
        snprintf(text, NUMBER_TEXT, "%s",
                 json_is_null(value)    ? ""
                 : json_is_array(value) ? "[...]"
                                        : "{...}");
    return span_of(text);
}

static minebase_status find_case(json_t *object, mb_case *c, mb_error *error)
{
    char texts[CASE_COLUMNS][NUMBER_TEXT];
    span fields[CASE_COLUMNS] = {{"", 0}, {"", 0}, {"", 0}};
    bool found[CASE_COLUMNS] = {false};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *const key = json_object_iter_key(at);
        const column_kind kind = column_named(span_of(key));
        if (kind == COLUMN_OTHER)
            continue;
        if (found[kind])
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "more than one key gives %s",
                           column_name(kind));
        found[kind] = true;
        fields[kind] = as_field(json_object_iter_value(at), texts[kind]);
    }
    return query_to_case(fields, false, c, error);
}

static json_t *parse(span text, json_error_t *problem)
{
    /* As reals, so that a huge integer under some other key is no error. */
    const size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    return json_loadb(text.text, text.length, flags, problem);
}

/* A model's answer may be cut off, or hold half a character, or have been saved as NaN. */
static json_t *parse_up_to_board(span line)
{
    static const char key[] = "\"board\"";
    const char *const board = memmem(line.text, line.length, key, strlen(key));
    if (!board)
        return NULL;
    mb_buffer text = {0};
    mb_buffer_printf(&text, "%.*s%s:null}", (int)(board - line.text), line.text, key);
    json_t *const object = parse((span){text.data, text.size}, NULL);
    mb_buffer_free(&text);
    return object;
}

minebase_status json_line_read(json_line *json, span line, mb_case *c, mb_error *error)
{
    json_line_free(json);
    if (line.text[0] == '[')
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "a JSON array; give one object a line, as `jq -c '.[]'` writes them");
    json_error_t problem;
    json->object = parse(line, &problem);
    if (json->object)
        return find_case(json->object, c, error);
    if (json->forgives_board) {
        json->object = parse_up_to_board(line);
        if (json->object && find_case(json->object, c, error) == MINEBASE_OK)
            return MINEBASE_OK;
    }
    make_printable(problem.text);
    return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                   "not one JSON object on one line: %s, at column %d", problem.text,
                   problem.column);
}

bool json_line_board(const json_line *json, span *board)
{
    const json_t *value = NULL;
    for (void *at = json_object_iter(json->object); at && !value;
         at = json_object_iter_next(json->object, at))
        if (span_is_word(span_of(json_object_iter_key(at)), "board"))
            value = json_object_iter_value(at);
    *board = (span){json_string_value(value), json_string_length(value)};
    return board->text != NULL;
}
