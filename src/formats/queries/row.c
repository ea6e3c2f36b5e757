/* Classifies the rows of a query file. It has an optional `sep=` line, title, header or count, and
 * then the cases. */
#include "base/humanize.h"
#include "base/numbers.h"
#include "queries/fields.h"
#include "queries/query_reader.h"
#include "queries/text_file.h"

enum { MAX_TITLE_LINES = 50 };

static minebase_status check_is_text(const query_reader *reader, span text, mb_error *error)
{
    if (reader->in.has_nul && memchr(text.text, '\0', text.length))
        return ROW_FAIL(reader, error,
                        "the file is not text in UTF-8 or UTF-16: it has a NUL byte");
    return MINEBASE_OK;
}

/* A field with a line break in it makes one row of several lines. */
static minebase_status join_quoted_lines(query_reader *reader, span *row, mb_error *error)
{
    mb_buffer *const joined = &reader->joined;
    const size_t marks = reader->text.length - row->length; /* byte-order marks before the row */
    joined->size = 0;
    span line = reader->text;
    while (fields_quote_is_open(joined->size > 0 ? line : *row, reader->columns.delimiter,
                                joined->size > 0) &&
           !joined->failed) {
        mb_buffer_add(joined, line.text, line.length);
        mb_buffer_add(joined, reader->in.line_end.text, reader->in.line_end.length);
        MB_TRY(text_file_next_line(&reader->in, &line, error));
        if (!line.text || joined->size + line.length > INPUT_MAX_LINE)
            return ROW_FAIL(reader, error, "a quote that opens here is not closed%s",
                            line.text ? " within 1 MB" : "");
        MB_TRY(check_is_text(reader, line, error));
    }
    if (joined->size > 0) {
        /* The row's parsers read one byte past its end, and printf leaves a NUL there. */
        mb_buffer_printf(joined, "%.*s", (int)line.length, line.text);
        reader->text = (span){joined->data, joined->size};
        *row = span_from(reader->text, MB_MIN(marks, joined->size));
    }
    return joined->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

/* Text pasted from a web page has no-break spaces where spaces were typed. */
static minebase_status make_spaces_plain(query_reader *reader, span *row, mb_error *error)
{
    reader->respaced.size = 0;
    char *const plain = mb_buffer_extend(&reader->respaced, row->length + 1);
    if (!plain)
        return MB_FAIL_MEMORY(error);
    size_t length = 0;
    for (span rest = *row; rest.length > 0; length++) {
        if (take_no_break_space(&rest)) {
            plain[length] = ' ';
        } else {
            plain[length] = rest.text[0];
            rest = span_from(rest, 1);
        }
    }
    plain[length] = '\0';
    *row = (span){plain, length};
    return MINEBASE_OK;
}

/* Saves the row's error, in case no header follows. The first error is kept unless a later one
 * `is_specific`. */
static minebase_status treat_as_title(query_reader *reader, span row, bool is_specific,
                                      mb_error *error)
{
    if (reader->title_lines == 0 || is_specific)
        INPUT_FAIL(&reader->in, reader->line, &reader->title_error, "%s", error->message);
    reader->kind = ROW_TITLE;
    reader->title_lines++;
    reader->needs_header |= is_specific || !is_one_of(mb_field_trim(row).text[0], "-0123456789");
    return reader->title_lines <= MAX_TITLE_LINES ? MINEBASE_OK : row_fail_for_title(reader, error);
}

/* Whatever stands above a header is a title, even a lone number. */
static void accept_header(query_reader *reader)
{
    reader->kind = ROW_HEADER;
    reader->title_lines = reader->count_line = 0;
    reader->needs_header = false;
}

static bool is_in_preamble(const query_reader *reader)
{
    return reader->syntax == QUERIES_UNKNOWN && reader->columns.header_fields == 0;
}

/* Before the first case, a row that is no case may be a header, a count or a title. */
static minebase_status read_preamble(query_reader *reader, span row, mb_error *error)
{
    const header_kind header = columns_read_header(&reader->columns, row, error);
    if (header == HEADER_WHOLE) {
        accept_header(reader);
        return MINEBASE_OK;
    }
    const bool is_first = reader->title_lines == 0 && reader->count_line == 0;
    if (is_first && columns_read_count(row, &reader->count)) {
        reader->count_line = reader->line;
        return MINEBASE_OK;
    }
    span rest = row;
    if (span_take_word(&rest, "case") && span_take(&rest, " #"))
        mb_error_set(error, "%s starts a contest's output, but its input is wanted here",
                     mb_quoted(row).text);
    else if (header == HEADER_NONE && strcspn(row.text, "0123456789") >= row.length)
        mb_error_set(error,
                     "%s is not a case, a count or a header; a title needs a header below it",
                     mb_quoted(row).text);
    return treat_as_title(reader, row, header == HEADER_PARTIAL, error);
}

/* A row after the preamble that is no case. It may be another header, as in files that were
 * concatenated. That is accepted only if it is complete and the file already has a header. */
static minebase_status read_bad_row(query_reader *reader, span row, mb_error *error)
{
    mb_error ignored;
    column_map columns = reader->columns;
    const header_kind header = columns_read_header(&columns, row, &ignored);
    reader->kind = header == HEADER_NONE ? ROW_BAD : ROW_HEADER;
    if (header == HEADER_WHOLE && reader->columns.header_fields > 0)
        reader->columns = columns;
    else if (header != HEADER_NONE)
        return ROW_FAIL(reader, error, "%s", error->message);
    return MINEBASE_OK;
}

static minebase_status read_row(query_reader *reader, span row, mb_error *error)
{
    const column_map *const columns = &reader->columns;
    /* Without a header, try the line alone first: a quote in its comment opens no field. */
    bool found = columns->header_fields == 0 &&
                 columns_read_case(columns, row, &reader->values, error) == MINEBASE_OK;
    if (!found) {
        MB_TRY(join_quoted_lines(reader, &row, error));
        found = columns_read_case(columns, row, &reader->values, error) == MINEBASE_OK;
    }
    /* No-break spaces are tried as delimiters last, since they also group a number's thousands. */
    if (!found) {
        MB_TRY(make_spaces_plain(reader, &row, error));
        found = columns_read_case(columns, row, &reader->values, error) == MINEBASE_OK;
    }
    if (!found)
        return is_in_preamble(reader) ? read_preamble(reader, row, error)
                                      : read_bad_row(reader, row, error);
    reader->kind = ROW_CASE;
    reader->syntax = QUERIES_ROWS;
    reader->row = row;
    return MINEBASE_OK;
}

/* A comment that names just the three columns in another order, as NumPy writes a header. */
static bool is_reordering_header(span text)
{
    column_map named = {0};
    mb_error ignored;
    return columns_read_header(&named, text, &ignored) == HEADER_WHOLE &&
           named.header_fields == MB_CASE_COLUMNS &&
           (named.places[MB_COLUMN_ROWS].last != MB_COLUMN_ROWS ||
            named.places[MB_COLUMN_COLS].last != MB_COLUMN_COLS);
}

/* `#` starts a comment, but also a header's column of row numbers, an ID like #7, and a
 * spreadsheet's errors like #N/A. Those must not be skipped. */
static minebase_status read_comment(query_reader *reader, span row, mb_error *error)
{
    span text = row;
    while (span_take(&text, "#"))
        continue;
    mb_error ignored;
    if (is_in_preamble(reader) && text.length > 0 && strchr(",;", text.text[0]) &&
        columns_read_header(&reader->columns, row, &ignored) == HEADER_WHOLE) {
        accept_header(reader);
        return MINEBASE_OK;
    }
    if (is_in_preamble(reader) && is_reordering_header(text)) {
        mb_error_set(error, "%s could be a comment or a header; remove the '#', or the line",
                     mb_quoted(row).text);
        return treat_as_title(reader, row, true, error);
    }

    row_values unused;
    const column_map *const columns = &reader->columns;
    if (text.length == 0 || text.text[0] == ' ' || reader->syntax == QUERIES_JSONL ||
        text.text[0] == '{' || !columns_look_like_data(columns, row))
        return MINEBASE_OK;
    const bool is_disabled_case =
        columns_read_case(columns, row, &unused, &ignored) != MINEBASE_OK &&
        columns_read_case(columns, text, &unused, &ignored) == MINEBASE_OK;
    if (is_disabled_case)
        return MINEBASE_OK;
    mb_error_set(error,
                 "%s could be a comment, or a case with an ID or a spreadsheet error; a comment "
                 "like it needs a space after the '#'",
                 mb_quoted(row).text);
    reader->kind = ROW_BAD;
    return is_in_preamble(reader) ? ROW_FAIL(reader, error, "%s", error->message) : MINEBASE_OK;
}

minebase_status row_read(query_reader *reader, span line, mb_error *error)
{
    MB_TRY(check_is_text(reader, line, error));
    line = text_file_unmarked(line);
    const span text = text_file_content(line);
    if (columns_are_empty(&reader->columns, text)) {
        const char delimiter = reader->columns.delimiter;
        if (reader->columns.header_fields > 0 && delimiter != BY_BLANKS &&
            memchr(line.text, delimiter, line.length))
            reader->kind = ROW_EMPTY;
        return MINEBASE_OK;
    }
    if (*text.text == '#' && !columns_allow_hash(&reader->columns, text))
        return read_comment(reader, text, error);

    if (is_in_preamble(reader)) {
        span sep = line;
        if (span_take_word(&sep, "sep") && span_take(&sep, "=") && sep.length > 0) {
            reader->columns.delimiter = sep.text[0];
            return MINEBASE_OK;
        }
        const span inner = mb_field_trim(span_from(text, 1));
        if (*text.text == '{' || (*text.text == '[' && (inner.length == 0 || *inner.text == '{')))
            reader->syntax = QUERIES_JSONL;
    }
    if (reader->syntax != QUERIES_JSONL)
        return read_row(reader, line, error);
    const minebase_status status =
        json_line_read(&reader->json, text, &reader->values.query, error);
    reader->kind = status == MINEBASE_OK ? ROW_CASE : ROW_BAD;
    /* A first line that is an array, or only a brace, starts JSON that has no rows. */
    const bool has_rows = reader->cases > 0 || (*text.text == '{' && text.length > 1);
    if (status == MINEBASE_INVALID_INPUT && has_rows)
        return MINEBASE_OK;
    return input_locate(&reader->in, reader->line, status, error);
}
