/* Reads a folder's manifest, which is untrusted. Its paths are compared with those that a folder
 * must have, and never opened. Its arguments only tell what kind of records to expect. */
#include <stdlib.h>

#include "audit/audit.h"
#include "base/numbers.h"
#include "queries/text_file.h"

enum { MAX_MANIFEST_BYTES = 32 * 1000 * 1000, MAX_TOKENS = 1000 * 1000 };

#define FAULT(error, ...) MB_FAIL(error, MINEBASE_DAMAGED, __VA_ARGS__)

static minebase_status read_text(input *in, mb_buffer *text, mb_error *error)
{
    while (!in->ended) {
        MB_TRY(input_fill(in, error));
        const span unread = input_unread(in);
        mb_buffer_add(text, unread.text, unread.length);
        input_skip_lines(in, unread.length, 0);
        if (text->size > MAX_MANIFEST_BYTES)
            return FAULT(error, "it is longer than any manifest, at over 32 MB");
    }
    mb_buffer_add(text, "", 1);
    return text->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

/* NULL unless the key occurs exactly once, with a value of this type. */
static const json_token *find(json_tokens *json, const json_token *object, const char *name,
                              jsmntype_t type)
{
    bool is_repeated = false;
    const json_token *const value = json_find(json, object, name, &is_repeated);
    return json_is(value, type) && !is_repeated ? value : NULL;
}

static minebase_status read_number(span text, const char *name, uint64_t *number, mb_error *error)
{
    mb_whole_number whole;
    if (mb_number_parse(text, &whole) || whole.value < 0)
        return FAULT(error, "%s: it is missing, or is no whole number", name);
    *number = (uint64_t)whole.value;
    return MINEBASE_OK;
}

static minebase_status find_number(json_tokens *json, const json_token *object, const char *name,
                                   uint64_t *number, mb_error *error)
{
    return read_number(json_text(json, find(json, object, name, JSMN_PRIMITIVE)), name, number,
                       error);
}

/* The argument after the option, or an empty span. */
static span value_of(json_tokens *json, const json_token *arguments, const char *option)
{
    JSON_FOR_EACH (word, json, arguments)
        if (span_is_word(json_text(json, word), option))
            return json_text(json, json_next(json, word));
    return span_of("");
}

static minebase_status read_rules(json_tokens *json, const json_token *arguments,
                                  record_rules *rules, mb_error *error)
{
    const span command = json_text(json, json_child(json, arguments));
    const span unit = value_of(json, arguments, "--split-by");
    if (span_is_word(command, "export"))
        *rules = (record_rules){.kind = RECORDS_OF_TABLE};
    else if (span_is_word(command, "puzzles"))
        *rules = (record_rules){.kind = RECORDS_OF_PUZZLES,
                                .has_levels = value_of(json, arguments, "--level").length > 0};
    else if (span_is_word(command, "sample"))
        *rules = (record_rules){.kind = RECORDS_OF_SAMPLES,
                                .splits_by_layout = !span_is_word(unit, "shape")};
    else
        return FAULT(error, "arguments: they must start with sample, puzzles or export");
    return MINEBASE_OK;
}

static minebase_status read_file(manifest *m, json_tokens *json, const json_token *object,
                                 mb_error *error)
{
    const span name = json_text(json, find(json, object, "split", JSMN_STRING));
    data_file *const file = &m->files[m->count++];
    while (file->split < MINEBASE_SPLIT_ALL && !span_is_word(name, mb_split_names[file->split]))
        file->split++;
    if (file->split == MINEBASE_SPLIT_ALL)
        return FAULT(error, "split: %s is none of the three", mb_quoted(name).text);
    file->number = m->files_of[file->split]++;
    uint64_t crc32 = 0;
    MB_TRY(find_number(json, object, "items", &file->items, error));
    MB_TRY(find_number(json, object, "crc32", &crc32, error));
    file->crc32 = (uint32_t)crc32;
    return crc32 <= UINT32_MAX ? MINEBASE_OK : FAULT(error, "crc32: it has more than 32 bits");
}

static minebase_status read_files(manifest *m, json_tokens *json, const json_token *list,
                                  mb_error *error)
{
    size_t count = 0;
    JSON_FOR_EACH (object, json, list)
        count++;
    m->files = calloc(count + 1, sizeof *m->files);
    if (!m->files)
        return MB_FAIL_MEMORY(error);
    JSON_FOR_EACH (object, json, list)
        MB_TRY(read_file(m, json, object, error));
    for (int split = 0; split < FOLDER_SPLITS; split++)
        if (m->files_of[split] == 0)
            return FAULT(error, "files: none is of the split %s", mb_split_names[split]);

    data_file *file = m->files;
    JSON_FOR_EACH (object, json, list) {
        file->files = m->files_of[file->split];
        const span path = json_text(json, find(json, object, "path", JSMN_STRING));
        const mb_string expected = data_file_path(file++);
        if (!span_equals(path, span_of(expected.text)))
            return FAULT(error, "path: %s should be %s", mb_quoted(path).text, expected.text);
    }
    return MINEBASE_OK;
}

static minebase_status check_sizes(const manifest *m, span count_text, mb_error *error)
{
    uint64_t count = 0;
    uint64_t items[FOLDER_SPLITS] = {0};
    MB_TRY(read_number(count_text, "--count", &count, error));
    for (size_t i = 0; i < m->count; i++)
        items[m->files[i].split] += m->files[i].items;
    for (minebase_split split = 0; split < MINEBASE_SPLIT_ALL; split++)
        if (items[split] != folder_split_items(count, split))
            return FAULT(error, "items: %s has %s, but --count gives it %s", mb_split_names[split],
                         mb_grouped(items[split]).text,
                         mb_grouped(folder_split_items(count, split)).text);
    return MINEBASE_OK;
}

static minebase_status parse(manifest *m, json_tokens *json, span text, mb_error *error)
{
    const minebase_status status = json_parse(json, text, error);
    MB_TRY(status == MINEBASE_TOO_LARGE ? MINEBASE_DAMAGED : status);
    if (json->flaw)
        return FAULT(error, "it is not JSON: %s, at byte %zu", json->flaw, json->flaw_at + 1);
    uint64_t format = 0;
    MB_TRY(find_number(json, json->tokens, "format", &format, error));
    if (format > MANIFEST_FORMAT)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "it has format %" PRIu64
                       ", and this release reads up to %d; upgrade minebase",
                       format, MANIFEST_FORMAT);
    if (format == 0)
        return FAULT(error, "format: there is no format 0");
    const json_token *const arguments = find(json, json->tokens, "arguments", JSMN_ARRAY);
    MB_TRY(read_rules(json, arguments, &m->rules, error));
    MB_TRY(read_files(m, json, find(json, json->tokens, "files", JSMN_ARRAY), error));
    return m->rules.kind == RECORDS_OF_TABLE
               ? MINEBASE_OK
               : check_sizes(m, value_of(json, arguments, "--count"), error);
}

minebase_status manifest_read(manifest *m, const char *path, mb_error *error)
{
    input in;
    mb_buffer text = {0};
    json_tokens json = {.max_tokens = MAX_TOKENS};
    minebase_status status = input_open(&in, path, error);
    if (status == MINEBASE_OK) {
        status = read_text(&in, &text, error);
        if (status == MINEBASE_OK)
            status = parse(m, &json, text_file_unmarked((span){text.data, text.size - 1}), error);
        if (json.decoded.failed)
            status = MB_FAIL_MEMORY(error);
        if (status == MINEBASE_DAMAGED || status == MINEBASE_INVALID_INPUT)
            mb_error_set(error, "%s: %s", path, error->message);
    }
    json_free(&json);
    mb_buffer_free(&text);
    input_close(&in);
    return status;
}
