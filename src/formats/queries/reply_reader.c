/* Reads the records of `score`. A reply may have any JSON type, and be far longer than the lines of
 * other inputs. */
#include "queries/reply_reader.h"

#include "base/humanize.h"
#include "queries/chat.h"
#include "queries/text_file.h"

enum { MAX_RECORD_BYTES = 1000 * 1000 * 1000 };

minebase_status reply_reader_open(reply_reader *reader, const char *path, const char *field,
                                  mb_error *error)
{
    *reader = (reply_reader){.field = field};
    MB_TRY(input_open(&reader->in, path, error));
    return text_file_start(&reader->in, error);
}

void reply_reader_close(reply_reader *reader)
{
    json_free(&reader->line.json);
    mb_buffer_free(&reader->long_line);
    mb_buffer_free(&reader->joined_parts);
    input_close(&reader->in);
}

/* As text_file_next_line, but a line longer than the input's buffer is collected in long_line. */
static minebase_status next_line(reply_reader *reader, span *line, mb_error *error)
{
    input *const in = &reader->in;
    mb_buffer *const collected = &reader->long_line;
    collected->size = 0;
    *line = (span){NULL, 0};
    while (!input_take_line(in, line) && (input_is_full(in) || !in->ended)) {
        if (collected->size > MAX_RECORD_BYTES)
            return INPUT_FAIL(in, in->line + 1, error, "the line is longer than 1 GB");
        if (input_is_full(in)) {
            mb_buffer_add(collected, input_unread(in).text, INPUT_MAX_LINE / 2);
            input_skip_lines(in, INPUT_MAX_LINE / 2, 0);
        } else {
            MB_TRY(input_fill(in, error));
        }
    }
    if (line->text && collected->size > 0) {
        mb_buffer_add(collected, line->text, line->length);
        *line = (span){collected->data, collected->size};
    }
    return collected->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

/* *value is NULL if there is no such key. */
static minebase_status find_once(json_tokens *json, const char *name, const json_token **value,
                                 mb_error *error)
{
    bool is_repeated = false;
    *value = json_find(json, json->tokens, name, &is_repeated);
    if (json->decoded.failed)
        return MB_FAIL_MEMORY(error);
    if (is_repeated)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "duplicate key %s",
                       mb_quoted(span_of(name)).text);
    return MINEBASE_OK;
}

static minebase_status read_record(reply_reader *reader, span text, reply_record *record,
                                   mb_error *error)
{
    json_tokens *const json = &reader->line.json;
    const json_token *reply = NULL;
    const json_token *id = NULL;
    *record = (reply_record){0};
    MB_TRY(json_line_read(&reader->line, text, &record->query, error));
    MB_TRY(find_once(json, reader->field, &reply, error));
    MB_TRY(find_once(json, "id", &id, error));
    if (!reply)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the record has no field %s; name the one that holds the reply with --field",
                       mb_quoted(span_of(reader->field)).text);

    const json_token *const puzzle = json_line_value(&reader->line, MB_COLUMN_PUZZLE);
    if (json_is(puzzle, JSMN_STRING))
        record->query.puzzle = json_text(json, puzzle);
    else if (!json_is_null(json, puzzle))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the puzzle is malformed: it is not a string of rows joined by newlines");
    if (id)
        record->id = json_source(json, id);
    record->reply = chat_text_of(json, reply, &reader->joined_parts);
    return json->decoded.failed || reader->joined_parts.failed ? MB_FAIL_MEMORY(error)
                                                               : MINEBASE_OK;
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
