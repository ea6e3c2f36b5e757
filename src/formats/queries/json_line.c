/* Finds the case and the board in a JSON object. json-c reads it, because it takes all that
 * Python's json.dumps writes: NaN, Infinity, half a surrogate pair, integers of any length.
 * Its strict mode is off, because from version 0.17 that refuses such integers. */
#include "queries/json_line.h"

#include <json-c/json.h>
#include <stdio.h>

#include "base/words.h"

enum { NUMBER_TEXT = 32, MAX_DEPTH = 2048, MAX_NAME_BYTES = 32 };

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

static minebase_status find_question(json_object *object, mb_question *question, mb_error *error)
{
    char texts[MB_QUERY_COLUMNS][NUMBER_TEXT];
    span fields[MB_QUERY_COLUMNS] = {{0}};
    bool found[MB_QUERY_COLUMNS] = {false};
    json_object_iter member;
    json_object_object_foreachC (object, member) {
        const mb_column_kind kind = mb_column_named(span_of(member.key));
        if (kind == MB_COLUMN_OTHER)
            continue;
        if (found[kind])
            return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                           "more than one key gives %s; the second is %s", mb_column_name(kind),
                           mb_quoted(span_of(member.key)).text);
        found[kind] = true;
        fields[kind] = as_field(member.val, texts[kind]);
    }
    return mb_query_read(fields, false, question, error);
}

static bool key_matters(const json_line *json, const char *key)
{
    for (const char *const *other = json->keys; other && *other; other++)
        if (strcmp(key, *other) == 0)
            return true;
    const span name = {key, strnlen(key, MAX_NAME_BYTES)};
    return key[name.length] == '\0' && (mb_column_named(name) != MB_COLUMN_OTHER ||
                                        (json->wants_board && mb_column_is_board(name)));
}

/* Reads the object member by member. json-c parses each key and each value, but not the object
 * itself: it would drop a repeated key in silence, and all the members of a line with a flaw. */
typedef struct {
    json_tokener *parser;
    span rest;
    enum json_tokener_error state; /* anything but success stops the scanner */
    bool lacks_memory;
} scanner;

static bool is_ok(const scanner *s)
{
    return s->state == json_tokener_success && !s->lacks_memory;
}

/* Skips blanks, and the comments that json-c allows. */
static void skip_whitespace(scanner *s)
{
    while (is_ok(s)) {
        span_take_run(&s->rest, " \t\r\n");
        span comment = s->rest;
        const char *const end =
            span_take(&comment, "/*") ? memmem(comment.text, comment.length, "*/", 2) : NULL;
        if (!end)
            return;
        s->rest = span_from(comment, (size_t)(end - comment.text) + 2);
    }
}

/* Returns the next byte after whitespace, without consuming it. If that is not one of `allowed`,
 * the scanner stops with the error `otherwise`, and this returns 0. */
static char expect(scanner *s, const char *allowed, enum json_tokener_error otherwise)
{
    skip_whitespace(s);
    if (is_ok(s) && s->rest.length == 0)
        s->state = json_tokener_continue;
    else if (is_ok(s) && !is_one_of(s->rest.text[0], allowed))
        s->state = otherwise;
    return (char)(is_ok(s) ? s->rest.text[0] : '\0');
}

/* Before version 0.17, json-c ignores a failed allocation and drops a member or part of a string.
 * Only errno shows that, and parsing a number clears errno. So nested values are fed in chunks that
 * end at each quote or closing brace, and errno is checked before the next number can clear it. */
static size_t chunk_length(span text)
{
    size_t length = 1;
    while (length < text.length && text.text[length - 1] != '"' && text.text[length - 1] != '}')
        length++;
    return length;
}

static json_object *take_value(scanner *s)
{
    skip_whitespace(s);
    if (!is_ok(s))
        return NULL;
    json_object *value = NULL;
    const bool is_nested = s->rest.length > 0 && is_one_of(s->rest.text[0], "[{");
    s->state = json_tokener_continue;
    while (s->state == json_tokener_continue && s->rest.length > 0 && !s->lacks_memory) {
        errno = 0;
        value = json_tokener_parse_ex(s->parser, s->rest.text,
                                      (int)(is_nested ? chunk_length(s->rest) : s->rest.length));
        s->lacks_memory = errno == ENOMEM;
        s->state = json_tokener_get_error(s->parser);
        s->rest = span_from(s->rest, json_tokener_get_parse_end(s->parser));
    }
    return value;
}

/* Keeps the member if its key matters and its value is complete. In `1x0`, json-c would read a
 * valid 1, so a number must be followed by a separator. */
static void read_member(json_line *json, scanner *s, const char *key)
{
    const bool matters = key_matters(json, key);
    if (matters && json_object_object_get_ex(json->object, key, NULL))
        snprintf(json->flaw, sizeof json->flaw, "duplicate key %s", mb_quoted(span_of(key)).text);
    if (matters && strcmp(key, "id") == 0)
        json->id = span_trim(s->rest).text;

    json_object *const value = take_value(s);
    if (is_ok(s) && strchr("0123456789.", s->rest.text[-1]))
        expect(s, ",]}", json_tokener_error_parse_number);
    skip_whitespace(s);
    const bool is_kept = matters && is_ok(s) && s->rest.length > 0;
    if (is_kept)
        s->lacks_memory = json_object_object_add(json->object, key, value) != 0;
    if (!is_kept || s->lacks_memory)
        json_object_put(value);
}

/* Keys that differ only in letter case are two members, but both may name the board. */
static void find_board(json_line *json)
{
    json_object_iter member;
    json_object_object_foreachC (json->object, member) {
        if (!mb_column_is_board(span_of(member.key)))
            continue;
        if (json->has_board && json->flaw[0] == '\0')
            snprintf(json->flaw, sizeof json->flaw, "more than one key gives the board");
        json->has_board = true;
        json->board = member.val;
    }
}

/* Fills json->object, and json->flaw if there is one. The line starts with a brace. */
static minebase_status parse(json_line *json, span line, mb_error *error)
{
    scanner s = {json->parser, line, json_tokener_success, false};
    do {
        s.rest = span_from(s.rest, 1); /* the brace or a comma */
        if (expect(&s, "\"'}", json_tokener_error_parse_object_key_name) == '}')
            break;
        json_object *const key = take_value(&s);
        if (expect(&s, ":", json_tokener_error_parse_object_key_sep) == ':') {
            s.rest = span_from(s.rest, 1);
            read_member(json, &s, json_object_get_string(key));
        }
        json_object_put(key);
    } while (expect(&s, ",}", json_tokener_error_parse_object_value_sep) == ',');
    if (s.lacks_memory)
        return MB_FAIL_MEMORY(error);
    if (is_ok(&s))
        s.rest = span_from(s.rest, 1);
    skip_whitespace(&s);

    if (is_ok(&s) && s.rest.length == 0)
        return MINEBASE_OK;
    json->syntax_error = s.state == json_tokener_continue  ? "it is cut off"
                         : s.state == json_tokener_success ? "more follows it"
                                                           : json_tokener_error_desc(s.state);
    snprintf(json->flaw, sizeof json->flaw, "not one JSON object on one line: %s, at byte %zu",
             json->syntax_error, line.length - s.rest.length + 1);
    return MINEBASE_OK;
}

minebase_status json_line_read(json_line *json, span line, mb_question *question, mb_error *error)
{
    if (line.text[0] == '[')
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "a JSON array; give one object a line, as `jq -c '.[]'` writes them");
    if (line.text[0] != '{')
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s is not a JSON object%s",
                       mb_quoted(line).text, json->parser ? ", as the lines before it are" : "");
    if (!json->parser)
        json->parser = json_tokener_new_ex(MAX_DEPTH - 1); /* the object itself is one level */
    json_object_put(json->object);
    json->object = json_object_new_object();
    if (!json->parser || !json->object)
        return MB_FAIL_MEMORY(error);
    json_tokener_reset(json->parser);
    json->flaw[0] = '\0';
    json->syntax_error = json->id = NULL;
    json->has_board = false;

    MB_TRY(parse(json, line, error));
    if (json->wants_board)
        find_board(json);
    const minebase_status status = find_question(json->object, question, error);
    if (json->flaw[0] == '\0' || (json->wants_board && status == MINEBASE_OK))
        return status;
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s", json->flaw);
}

const char *json_line_board(const json_line *json, span *board)
{
    if (json->flaw[0] != '\0')
        return json->flaw;
    if (!json->has_board)
        return "the board is missing";
    if (!json_object_is_type(json->board, json_type_string))
        return "the board is not a JSON string";
    *board = json_text_of(json->board);
    return NULL;
}
