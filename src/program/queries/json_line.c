/* Finds the case and the board in a JSON object. json-c reads it, because it takes all that
 * Python's json.dumps writes: NaN, Infinity, half a surrogate pair, integers of any length.
 * Its strict mode is off, because from version 0.17 that refuses such integers. */
#include "queries/json_line.h"

#include <json-c/json.h>
#include <stdio.h>

#include "base/words.h"

enum { NUMBER_TEXT = 32, DEEPEST = 2048, LONGEST_NAME = 32 };

void json_line_free(json_line *json)
{
    json_object_put(json->object);
    if (json->parser)
        json_tokener_free(json->parser);
}

span json_text_of(json_object *value)
{
    size_t length = (size_t)json_object_get_string_len(value);
    const char *const text =
        json_object_is_type(value, json_type_string)
            ? json_object_get_string(value)
            : json_object_to_json_string_length(value, JSON_C_TO_STRING_NOSLASHESCAPE, &length);
    return (span){text, length};
}

/* Every value goes through the same reader as a CSV field, and gets the same messages. */
static span as_field(json_object *value, char text[NUMBER_TEXT])
{
    switch (json_object_get_type(value)) {
    case json_type_string:
        return json_text_of(value);
    case json_type_int:
    case json_type_double:
        snprintf(text, NUMBER_TEXT, "%.17g", json_object_get_double(value));
        return span_of(text);
    case json_type_boolean:
        return span_of(json_object_get_boolean(value) ? "true" : "false");
    case json_type_array:
        return span_of("[...]");
    case json_type_object:
        return span_of("{...}");
    default:
        return span_of("");
    }
}

static minebase_status find_case(json_object *object, mb_case *c, mb_error *error)
{
    char texts[CASE_COLUMNS][NUMBER_TEXT];
    span fields[CASE_COLUMNS] = {{"", 0}, {"", 0}, {"", 0}};
    bool found[CASE_COLUMNS] = {false};
    json_object_iter member;
    json_object_object_foreachC (object, member) {
        const column_kind kind = column_named(span_of(member.key));
        if (kind == COLUMN_OTHER)
            continue;
        if (found[kind])
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "more than one key gives %s",
                           column_name(kind));
        found[kind] = true;
        fields[kind] = as_field(member.val, texts[kind]);
    }
    return query_to_case(fields, false, c, error);
}

static bool key_matters(const json_line *json, const char *key)
{
    for (const char *const *other = json->keys; other && *other; other++)
        if (strcmp(key, *other) == 0)
            return true;
    const span name = {key, strnlen(key, LONGEST_NAME)};
    return key[name.length] == '\0' &&
           (column_named(name) != COLUMN_OTHER || (json->wants_board && column_is_board(name)));
}

/* The parser may just have read a key of the object, whose value then starts `rest`. Left to
 * itself, json-c would keep the later value of a repeated key in silence. */
static void note_key(json_line *json, span rest)
{
    const json_tokener *const parser = json->parser;
    const char *const key = parser->depth == 0 ? parser->stack[0].obj_field_name : NULL;
    if (!key || !key_matters(json, key))
        return;
    if (json_object_object_get_ex(parser->stack[0].current, key, NULL))
        snprintf(json->flaw, sizeof json->flaw, "duplicate key %s", mb_quoted(span_of(key)).text);
    if (strcmp(key, "id") == 0)
        json->id = span_trim(rest).text;
}

/* Up to and including the colon after the next key. No quote within a string lacks a backslash. */
static size_t through_next_key(span text)
{
    const char *colon = NULL;
    for (size_t at = 0; (colon = memchr(text.text + at, ':', text.length - at)); at++) {
        at = (size_t)(colon - text.text);
        size_t end = at;
        while (end > 0 && is_blank(text.text[end - 1]))
            end--;
        if (end > 1 && text.text[end - 1] == '"' && text.text[end - 2] != '\\')
            return at + 1;
    }
    return text.length;
}

/* Sets json->object, and json->flaw if there is one.
 *
 * The parser gets the line a key at a time. Before version 0.17 it goes on after a failed
 * allocation, having dropped a member or half a string, and its next number clears errno. */
static minebase_status parse(json_line *json, span line, mb_error *error)
{
    json_tokener *const parser = json->parser;
    enum json_tokener_error state = json_tokener_continue;
    span rest = line;
    while (state == json_tokener_continue && rest.length > 0) {
        const size_t piece = through_next_key(rest);
        errno = 0;
        json->object = json_tokener_parse_ex(parser, rest.text, (int)piece);
        if (errno == ENOMEM)
            return MB_FAIL_MEMORY(error);
        state = json_tokener_get_error(parser);
        rest = span_from(rest, json_tokener_get_parse_end(parser));
        note_key(json, rest);
    }
    if (!json->object)
        json->object = json_object_get(parser->stack[0].current);

    if (state != json_tokener_success || rest.length > 0)
        snprintf(json->flaw, sizeof json->flaw, "not one JSON object on one line: %s, at byte %zu",
                 state == json_tokener_continue  ? "it is cut off"
                 : state == json_tokener_success ? "more follows it"
                                                 : json_tokener_error_desc(state),
                 line.length - rest.length + 1);
    return MINEBASE_OK;
}

minebase_status json_line_read(json_line *json, span line, mb_case *c, mb_error *error)
{
    if (line.text[0] == '[')
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "a JSON array; give one object a line, as `jq -c '.[]'` writes them");
    if (line.text[0] != '{')
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s is not a JSON object%s",
                       mb_quoted(line).text, json->parser ? ", as the lines before it are" : "");
    if (!json->parser)
        json->parser = json_tokener_new_ex(DEEPEST);
    if (!json->parser)
        return MB_FAIL_MEMORY(error);
    json_tokener_reset(json->parser);
    json_object_put(json->object);
    json->flaw[0] = '\0';
    json->id = NULL;

    MB_TRY(parse(json, line, error));
    const minebase_status status = find_case(json->object, c, error);
    if (json->flaw[0] == '\0' || (json->wants_board && status == MINEBASE_OK))
        return status;
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s", json->flaw);
}

const char *json_line_board(const json_line *json, span *board)
{
    if (json->flaw[0] != '\0')
        return json->flaw;
    json_object_iter member;
    json_object_object_foreachC (json->object, member) {
        if (!column_is_board(span_of(member.key)))
            continue;
        if (!json_object_is_type(member.val, json_type_string))
            return "the board is not a JSON string";
        *board = json_text_of(member.val);
        return NULL;
    }
    return "the board is missing";
}
