/* A reply may be far longer than a line of any other input, and of any JSON type. */
#include "queries/reply_reader.h"

#include <json-c/json.h>

#include "base/words.h"
#include "queries/chat.h"
#include "queries/text_file.h"

enum { MAX_RECORD_BYTES = 1000 * 1000 * 1000 };

minebase_status reply_reader_open(reply_reader *reader, const char *path, const char *field,
                                  mb_error *error)
{
    *reader =
        (reply_reader){.keys = {[KEY_REPLY] = field, [KEY_PUZZLE] = "puzzle", [KEY_ID] = "id"}};
    reader->json.keys = reader->keys;
    MB_TRY(input_open(&reader->in, path, error));
    return text_file_start(&reader->in, error);
}

void reply_reader_close(reply_reader *reader)
{
    json_line_free(&reader->json);
    mb_buffer_free(&reader->long_line);
    mb_buffer_free(&reader->joined_parts);
    input_close(&reader->in);
}

/* As text_file_next_line, but a line longer than the input's buffer is collected in long_line. */
static minebase_status next_line(reply_reader *reader, span *line, mb_error *error)
{
    input *const in = &reader->in;
    mb_buffer *const aside = &reader->long_line;
    aside->size = 0;
    *line = (span){NULL, 0};
    while (!input_take_line(in, line) && (input_is_full(in) || !in->ended)) {
        if (aside->size > MAX_RECORD_BYTES)
            return INPUT_FAIL(in, in->line + 1, error, "the line is longer than 1 GB");
        if (input_is_full(in)) {
            mb_buffer_add(aside, input_unread(in).text, INPUT_MAX_LINE / 2);
            input_skip_lines(in, INPUT_MAX_LINE / 2, 0);
        } else {
            MB_TRY(input_fill(in, error));
        }
    }
    if (line->text && aside->size > 0) {
        mb_buffer_add(aside, line->text, line->length);
        *line = (span){aside->data, aside->size};
    }
    return aside->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

/* json-c would clamp an integer beyond 64 bits, so that is taken from the line. */
static span id_of(const json_line *json, json_object *value)
{
    span id = {json->id, 0};
    if (json->id && json_object_is_type(value, json_type_int))
        id.length = strspn(id.text, "-0123456789");
    if (id.length == 0)
        id.text =
            json_object_to_json_string_length(value, JSON_C_TO_STRING_NOSLASHESCAPE, &id.length);
    return id;
}

static minebase_status read_record(reply_reader *reader, span line, reply_record *record,
                                   mb_error *error)
{
    *record = (reply_record){0};
    MB_TRY(json_line_read(&reader->json, line, &record->question, error));
    json_object *values[REPLY_KEYS];
    bool has[REPLY_KEYS];
    for (reply_key key = 0; key < REPLY_KEYS; key++)
        has[key] = json_object_object_get_ex(reader->json.object, reader->keys[key], &values[key]);
    if (!has[KEY_REPLY])
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the record has no field %s; name the one that holds the reply with --field",
                       mb_quoted(span_of(reader->keys[KEY_REPLY])).text);
    if (values[KEY_PUZZLE] && !json_object_is_type(values[KEY_PUZZLE], json_type_string))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the puzzle is malformed: it is not a string of rows joined by newlines");

    errno = 0; /* json-c leaves out what it has no memory for, and only errno shows it */
    record->reply = chat_text_of(values[KEY_REPLY], &reader->joined_parts);
    if (values[KEY_PUZZLE])
        record->puzzle = json_text_of(values[KEY_PUZZLE]);
    if (has[KEY_ID])
        record->id = id_of(&reader->json, values[KEY_ID]);
    return errno == ENOMEM || reader->joined_parts.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

minebase_status reply_reader_next(reply_reader *reader, reply_record *record, bool *found,
                                  mb_error *error)
{
    span line;
    do {
        MB_TRY(next_line(reader, &line, error));
        *found = line.text != NULL;
        if (!*found)
            return MINEBASE_OK;
        line = text_file_content(line);
    } while (line.length == 0 || line.text[0] == '#');

    return input_locate(&reader->in, reader->in.line, read_record(reader, line, record, error),
                        error);
}
