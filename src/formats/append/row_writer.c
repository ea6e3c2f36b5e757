/* Writes the rows of --append. No added field can be taken for a spreadsheet's formula: neither a
 * board nor a message starts with one of = + - @, and a message is always quoted. */
#include "append/row_writer.h"

#include "queries/fields.h"
#include "writers/json.h"

static void add_span(mb_buffer *out, span text)
{
    mb_buffer_add(out, text.text, text.length);
}

static void add_line_end(mb_buffer *out, const query_reader *reader)
{
    for (size_t i = 0; i < reader->in.line_end.length; i++)
        mb_buffer_add(out, &reader->in.line_end.text[i], 1);
}

void append_copy(mb_buffer *out, const query_reader *reader)
{
    add_span(out, reader->text);
    add_line_end(out, reader);
}

mb_column_kind append_find_clash(const query_reader *reader, unsigned fields)
{
    if (fields & APPEND_SOLVABLE && query_reader_has(reader, MB_COLUMN_SOLVABLE))
        return MB_COLUMN_SOLVABLE;
    if (fields & APPEND_BOARD && query_reader_has(reader, MB_COLUMN_BOARD))
        return MB_COLUMN_BOARD;
    return query_reader_has(reader, MB_COLUMN_ERROR) ? MB_COLUMN_ERROR : MB_COLUMN_OTHER;
}

static void add_names(mb_buffer *out, char delimiter, unsigned fields)
{
    if (fields & APPEND_SOLVABLE)
        mb_buffer_printf(out, "%csolvable", delimiter);
    if (fields & APPEND_BOARD)
        mb_buffer_printf(out, "%cboard", delimiter);
    mb_buffer_printf(out, "%cerror", delimiter);
}

void append_header(mb_buffer *out, const query_reader *reader, unsigned fields)
{
    const span names =
        reader->columns.has_comment ? fields_without_comment(reader->text) : reader->text;
    add_span(out, names);
    add_names(out, reader->columns.delimiter, fields);
    add_span(out, span_from(reader->text, names.length));
    add_line_end(out, reader);
}

void append_csv_header(mb_buffer *out, unsigned fields)
{
    mb_buffer_text(out, "rows,cols,mines");
    add_names(out, ',', fields);
    mb_buffer_text(out, "\n");
}

/* Between blanks, an empty field shows only by its quotes. */
MB_INLINE void add_empty_field(mb_buffer *out, char delimiter)
{
    mb_buffer_add(out, &delimiter, 1);
    if (delimiter == BY_BLANKS)
        mb_buffer_text(out, "\"\"");
}

static void add_quoted_field(mb_buffer *out, char delimiter, const char *text)
{
    mb_buffer_add(out, (char[]){delimiter, '"'}, 2);
    for (; *text != '\0'; text++)
        mb_buffer_add(out, (char[]){*text, *text}, *text == '"' ? 2 : 1);
    mb_buffer_text(out, "\"");
}

static void add_csv_fields(mb_buffer *out, char delimiter, const append_result *result)
{
    const mb_item *const answer = result->answer;
    if (result->fields & APPEND_SOLVABLE && answer) {
        mb_buffer_add(out, &delimiter, 1);
        if (answer->solvable)
            mb_buffer_text(out, "true");
        else
            mb_buffer_text(out, "false");
    } else if (result->fields & APPEND_SOLVABLE) {
        add_empty_field(out, delimiter);
    }
    if (result->fields & APPEND_BOARD && answer && answer->solvable) {
        mb_buffer_add(out, &delimiter, 1);
        mb_item_add_rows(out, answer, "/", "");
    } else if (result->fields & APPEND_BOARD) {
        add_empty_field(out, delimiter);
    }
    if (result->error[0] == '\0')
        add_empty_field(out, delimiter);
    else
        add_quoted_field(out, delimiter, result->error);
}

/* This and the next two copy a row, and return the offset in `out` where its new fields belong.
 *
 * A row of a file without a header becomes CSV. If it cannot be read, its fields are empty. */
static size_t add_bare_row(mb_buffer *out, const query_reader *reader)
{
    const mb_case c = reader->values.query.question.asked;
    if (reader->kind == ROW_CASE)
        format_add_case(out, &c, ',');
    else if (reader->kind == ROW_REFUSED)
        mb_buffer_printf(out, "%d,%d,%d", c.rows, c.cols, c.mines);
    else
        mb_buffer_text(out, ",,");
    return out->size;
}

/* The new fields must stand under their names. So a short row is padded, and what a long row has
 * beyond the header comes after them, as does a comment. */
static size_t add_csv_row(mb_buffer *out, const query_reader *reader)
{
    const column_map *const columns = &reader->columns;
    const span row =
        reader->values.has_comment ? fields_without_comment(reader->text) : reader->text;
    size_t missing = 0;
    const size_t length = reader->values.fields == columns->header_fields
                              ? row.length
                              : columns_measure(columns, row, &missing);
    mb_buffer_add(out, row.text, length);
    for (; missing > 0; missing--)
        add_empty_field(out, columns->delimiter);
    const size_t gap = out->size;
    if (length < reader->text.length)
        add_span(out, span_from(reader->text, length));
    return gap;
}

/* A line that is no object becomes the string `input` of one, so that every line is JSON. */
static size_t add_json_row(mb_buffer *out, const query_reader *reader)
{
    const json_tokens *const json = &reader->json.json;
    if (json->count <= 1 || json->flaw) {
        mb_buffer_text(out, "{\"input\":");
        json_add_string(out, reader->text);
        mb_buffer_text(out, "}");
        return out->size - 1;
    }
    const size_t start = out->size + (size_t)(json->text.text - reader->text.text);
    add_span(out, reader->text);
    span members = span_trim((span){json->text.text, (size_t)json->tokens->end - 1});
    span_take_end(&members, ",");
    return start + members.length;
}

void append_add_pending(row_batch *batch, const query_reader *reader)
{
    mb_buffer *const text = &batch->text;
    const size_t start = text->size;
    size_t gap = 0;
    char delimiter = ',';
    if (reader->syntax == QUERIES_JSONL) {
        gap = add_json_row(text, reader);
        delimiter = '\0';
    } else if (reader->columns.header_fields > 0) {
        gap = add_csv_row(text, reader);
        delimiter = reader->columns.delimiter;
    } else {
        gap = add_bare_row(text, reader);
    }
    if (append_keeps_rows(reader))
        add_line_end(text, reader);
    else
        mb_buffer_text(text, "\n");
    pending_row *const row = (void *)mb_buffer_extend(&batch->rows, sizeof *row);
    if (row)
        *row = (pending_row){reader->values.query.question, delimiter, (uint32_t)(gap - start),
                             (uint32_t)(text->size - start), reader->line};
}

static void add_json_fields(mb_buffer *out, const append_result *result)
{
    const mb_item *const answer = result->answer;
    if (result->fields & APPEND_SOLVABLE) {
        if (!answer)
            mb_buffer_text(out, ",\"solvable\":null");
        else if (answer->solvable)
            mb_buffer_text(out, ",\"solvable\":true");
        else
            mb_buffer_text(out, ",\"solvable\":false");
    }
    if (result->fields & APPEND_BOARD && answer) {
        mb_buffer_text(out, ",\"board\":\"");
        mb_item_add_rows(out, answer, "\\n", "");
        mb_buffer_text(out, "\"");
    } else if (result->fields & APPEND_BOARD) {
        mb_buffer_text(out, ",\"board\":null");
    }
    if (result->error[0] == '\0') {
        mb_buffer_text(out, ",\"error\":\"\"");
    } else {
        mb_buffer_text(out, ",\"error\":");
        json_add_string(out, span_of(result->error));
    }
}

void append_write_row(mb_buffer *out, const pending_row *row, const char *text,
                      const append_result *result)
{
    mb_buffer_add(out, text, row->gap);
    if (row->delimiter == '\0')
        add_json_fields(out, result);
    else
        add_csv_fields(out, row->delimiter, result);
    mb_buffer_add(out, text + row->gap, row->length - row->gap);
}
