/* Finds the case and the board in a JSON object. */
#include "formats/json_record.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/words.h"

enum { NUMBER_TEXT = 32 };

void json_record_free(json_record *record)
{
    json_decref(record->object);
    record->object = NULL;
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
    return (span){text, strlen(text)};
}

static minebase_status find_case(json_t *object, mb_case *c, mb_error *error)
{
    char texts[CASE_COLUMNS][NUMBER_TEXT];
    span fields[CASE_COLUMNS] = {{"", 0}, {"", 0}, {"", 0}};
    bool found[CASE_COLUMNS] = {false};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *const key = json_object_iter_key(at);
        const column_kind kind = column_named((span){key, strlen(key)});
        if (kind == COLUMN_OTHER)
            continue;
        if (found[kind])
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "more than one key gives %s",
                           column_name(kind));
        found[kind] = true;
        fields[kind] = as_field(json_object_iter_value(at), texts[kind]);
    }
    return numbers_to_case(fields, c, error);
}

minebase_status json_record_read(json_record *record, span line, mb_case *c, mb_error *error)
{
    json_record_free(record);
    json_error_t problem;
    /* As reals, so that a huge integer under some other key is no error. */
    record->object =
        json_loadb(line.text, line.length,
                   JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &problem);
    if (!record->object) {
        for (char *at = problem.text; *at != '\0'; at++)
            if (*at < ' ' || *at > '~')
                *at = '?';
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "not one JSON object on one line: %s, at column %d", problem.text,
                       problem.column);
    }
    if (!json_is_object(record->object))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "a JSON array; give one object a line, as `jq -c '.[]'` writes them");
    return find_case(record->object, c, error);
}

bool json_record_board(const json_record *record, span *board)
{
    const json_t *const value = json_object_get(record->object, "board");
    *board = (span){json_string_value(value), json_string_length(value)};
    return board->text != NULL;
}
