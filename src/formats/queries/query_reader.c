/* The order of a query file: an optional `sep=` line, title, header or count, then the cases. */
#include "queries/query_reader.h"

#include "base/numbers.h"
#include "base/words.h"
#include "queries/fields.h"
#include "queries/text_file.h"

enum { MAX_TITLE_LINES = 50 };

#define FAIL(reader, error, ...) INPUT_FAIL(&(reader)->in, (reader)->line, error, __VA_ARGS__)

minebase_status query_reader_open(query_reader *reader, const char *path, mb_error *error)
{
    *reader = (query_reader){0};
    return input_open(&reader->in, path, error);
}

void query_reader_close(query_reader *reader)
{
    json_line_free(&reader->json);
    mb_buffer_free(&reader->joined);
    mb_buffer_free(&reader->respaced);
    input_close(&reader->in);
}

/* A cell with a line break in it makes one row of several lines. */
static minebase_status join_quoted_lines(query_reader *reader, span *row, mb_error *error)
{
    mb_buffer *const joined = &reader->joined;
    joined->size = 0;
    span line = *row;
    while (fields_quote_is_open(line, reader->layout.delimiter, joined->size > 0) &&
           !joined->failed) {
        mb_buffer_add(joined, line.text, line.length);
        mb_buffer_text(joined, "\n");
        MB_TRY(text_file_next_line(&reader->in, &line, error));
        if (!line.text || joined->size + line.length > INPUT_MAX_LINE)
            return FAIL(reader, error, "a quote that opens here is not closed%s",
                        line.text ? " within 1 MB" : "");
    }
    if (joined->size > 0) {
        /* The row's parsers read one byte past its end, and printf leaves a NUL there. */
        mb_buffer_printf(joined, "%.*s", (int)line.length, line.text);
        *row = (span){joined->data, joined->size};
    }
    return joined->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

/* Text pasted from a web page has no-break spaces where spaces were typed. */
static minebase_status make_spaces_plain(query_reader *reader, span *row, mb_error *error)
{
    mb_buffer *const plain = &reader->respaced;
    plain->size = 0;
    for (span rest = *row; rest.length > 0;) {
        if (take_no_break_space(&rest)) {
            mb_buffer_text(plain, " ");
        } else {
            mb_buffer_add(plain, rest.text, 1);
            rest = span_from(rest, 1);
        }
    }
    mb_buffer_add(plain, "", 1);
    *row = (span){plain->data, plain->size - 1};
    return plain->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

/* Treats the line as a title, and saves its error in case no header follows. The first saved error
 * is kept unless a later one is more specific. */
static minebase_status hold_as_title(query_reader *reader, bool says_more, mb_error *error)
{
    input_locate(&reader->in, reader->line, MINEBASE_INVALID_INPUT, error);
    if (reader->title_lines == 0 || says_more)
        reader->title_error = *error;
    reader->title_lines++;
    *error = reader->title_error;
    return reader->title_lines <= MAX_TITLE_LINES ? MINEBASE_OK : MINEBASE_INVALID_INPUT;
}

static bool is_in_preamble(const query_reader *reader)
{
    return reader->syntax == QUERIES_UNKNOWN && reader->layout.count == 0;
}

/* Before the first case, a row that is no case may be a header, a count or a title. */
static minebase_status read_preamble(query_reader *reader, span row, mb_error *error)
{
    const header_kind header = columns_read_header(&reader->layout, row, error);
    if (header == HEADER_WHOLE) {
        reader->title_lines = 0;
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
    return hold_as_title(reader, header == HEADER_PARTIAL, error);
}

static minebase_status read_row(query_reader *reader, span row, mb_question *question, bool *found,
                                mb_error *error)
{
    /* Without a header, a quote in a comment opens nothing. */
    *found = reader->layout.count == 0 &&
             columns_read_case(&reader->layout, row, question, error) == MINEBASE_OK;
    if (!*found) {
        MB_TRY(join_quoted_lines(reader, &row, error));
        *found = columns_read_case(&reader->layout, row, question, error) == MINEBASE_OK;
    }
    /* No-break spaces are tried as delimiters last, since they also group a number's thousands. */
    if (!*found) {
        MB_TRY(make_spaces_plain(reader, &row, error));
        *found = columns_read_case(&reader->layout, row, question, error) == MINEBASE_OK;
    }
    if (*found) {
        reader->syntax = QUERIES_ROWS;
        reader->row = row;
        return MINEBASE_OK;
    }
    if (is_in_preamble(reader))
        return read_preamble(reader, row, error);

    /* Files that were joined end to end repeat their header. */
    mb_error ignored;
    if (reader->layout.count > 0 &&
        columns_read_header(&reader->layout, row, &ignored) == HEADER_WHOLE)
        return MINEBASE_OK;
    return FAIL(reader, error, "%s", error->message);
}

/* A comment that names just the three columns in another order, as NumPy writes a header. */
static bool is_reordering_header(span text)
{
    columns named = {0};
    mb_error ignored;
    return columns_read_header(&named, text, &ignored) == HEADER_WHOLE &&
           named.count == MB_CASE_COLUMNS &&
           (named.place[MB_COLUMN_ROWS] != MB_COLUMN_ROWS ||
            named.place[MB_COLUMN_COLS] != MB_COLUMN_COLS);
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
        columns_read_header(&reader->layout, row, &ignored) == HEADER_WHOLE) {
        reader->title_lines = 0;
        return MINEBASE_OK;
    }
    if (is_in_preamble(reader) && is_reordering_header(text)) {
        mb_error_set(error, "%s could be a comment or a header; remove the '#', or the line",
                     mb_quoted(row).text);
        return hold_as_title(reader, true, error);
    }

    mb_question unused;
    const columns *const layout = &reader->layout;
    if (text.length == 0 || text.text[0] == ' ' || reader->syntax == QUERIES_JSONL ||
        text.text[0] == '{' || !columns_look_like_data(layout, row))
        return MINEBASE_OK;
    const bool is_disabled_case =
        columns_read_case(layout, row, &unused, &ignored) != MINEBASE_OK &&
        columns_read_case(layout, text, &unused, &ignored) == MINEBASE_OK;
    if (is_disabled_case)
        return MINEBASE_OK;
    return FAIL(reader, error,
                "%s could be a comment, or a case with an ID or a spreadsheet error; a comment "
                "like it needs a space after the '#'",
                mb_quoted(row).text);
}

static minebase_status read_line(query_reader *reader, span line, mb_question *question,
                                 bool *found, mb_error *error)
{
    if (memchr(line.text, '\0', line.length))
        return FAIL(reader, error, "the file is not text in UTF-8 or UTF-16: it has a NUL byte");
    line = text_file_unmarked(line);
    const span text = text_file_content(line);
    if (columns_are_empty(&reader->layout, text))
        return MINEBASE_OK;
    if (*text.text == '#')
        return read_comment(reader, text, error);

    if (is_in_preamble(reader)) {
        span sep = line;
        if (span_take_word(&sep, "sep") && span_take(&sep, "=") && sep.length > 0) {
            reader->layout.delimiter = sep.text[0];
            return MINEBASE_OK;
        }
        const span inner = mb_cell_trim(span_from(text, 1));
        if (*text.text == '{' || (*text.text == '[' && (inner.length == 0 || *inner.text == '{')))
            reader->syntax = QUERIES_JSONL;
    }
    if (reader->syntax != QUERIES_JSONL)
        return read_row(reader, line, question, found, error);
    const minebase_status status = json_line_read(&reader->json, text, question, error);
    *found = status == MINEBASE_OK;
    return input_locate(&reader->in, reader->line, status, error);
}

/* The fast path for a line as programs write it: three short numbers between single spaces. */
static bool read_plain_line(span line, mb_question *question)
{
    int numbers[MB_CASE_COLUMNS] = {0};
    size_t at = 0;
    for (int i = 0; i < MB_CASE_COLUMNS; i++, at++) {
        const size_t first = at;
        for (; is_digit(line.text[at]) && at < first + 5; at++)
            numbers[i] = numbers[i] * 10 + line.text[at] - '0';
        if (at == first || (i == MB_COLUMN_MINES ? at != line.length : line.text[at] != ' '))
            return false;
    }
    *question = mb_question_of(
        (mb_case){numbers[MB_COLUMN_ROWS], numbers[MB_COLUMN_COLS], numbers[MB_COLUMN_MINES]},
        NULL);
    return true;
}

static minebase_status check_count(const query_reader *reader, bool at_end, mb_error *error)
{
    const uint64_t count = (uint64_t)reader->count;
    if (reader->count_line == 0 || (at_end ? reader->cases == count : reader->cases <= count))
        return MINEBASE_OK;
    if (at_end)
        return INPUT_FAIL(&reader->in, reader->count_line, error,
                          "the count says %s, but the file has %s", mb_counted(count, "case").text,
                          mb_grouped(reader->cases).text);
    return FAIL(reader, error, "the count on line %" PRIu64 " says %s, but here is one more",
                reader->count_line, mb_counted(count, "case").text);
}

static minebase_status check_question(const query_reader *reader, mb_question *question,
                                      mb_error *error)
{
    if (reader->click)
        MB_TRY(mb_query_add_click(question, reader->click, error));
    const mb_cell *const click = mb_question_click(question);
    MB_TRY(mb_click_validate(question->asked, click, error));
    if (click && reader->is_for_table && !mb_cells_equal(*click, (mb_cell){0, 0}))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the table has corner clicks, not row %d, column %d; use 'minebase solve'",
                       click->row + 1, click->col + 1);
    return MINEBASE_OK;
}

minebase_status query_reader_next(query_reader *reader, mb_question *question, bool *found,
                                  mb_error *error)
{
    if (reader->in.bytes_read == 0 && !reader->in.ended)
        MB_TRY(text_file_start(&reader->in, error));
    for (*found = false; !*found;) {
        span line;
        MB_TRY(text_file_next_line(&reader->in, &line, error));
        if (!line.text)
            break;
        reader->line = reader->in.line;
        *found = reader->syntax == QUERIES_ROWS && reader->layout.count == 0 &&
                 read_plain_line(line, question);
        if (!*found)
            MB_TRY(read_line(reader, line, question, found, error));
    }

    if (reader->title_lines > 0) {
        *error = reader->title_error;
        return MINEBASE_INVALID_INPUT;
    }
    reader->cases += *found;
    MB_TRY(check_count(reader, !*found, error));
    if (*found && check_question(reader, question, error) != MINEBASE_OK)
        return FAIL(reader, error, "%s", error->message);
    return MINEBASE_OK;
}

bool query_reader_has_boards(const query_reader *reader)
{
    return reader->syntax == QUERIES_JSONL || reader->layout.boards == 1;
}

const char *query_reader_board(const query_reader *reader, span *board)
{
    if (reader->syntax == QUERIES_JSONL)
        return json_line_board(&reader->json, board);
    const columns *const layout = &reader->layout;
    return layout->boards == 1 && columns_read_board(layout, reader->row, board)
               ? NULL
               : "the board is missing";
}
