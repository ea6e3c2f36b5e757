/* Headers and rows. A row is cut by one delimiter at a time, never by a mixture: `5;5,0` must not
 * pass for three numbers. */
#include "queries/columns.h"

#include <string.h>

#include "base/numbers.h"
#include "base/words.h"
#include "queries/fields.h"

enum { DELIMITERS = 5 };

/* The delimiters that could apply to the row, likeliest first. The last is always BY_BLANKS. */
static size_t delimiters_in(span row, char stated, char found[DELIMITERS])
{
    const char known[DELIMITERS - 1] = {stated, ';', '\t', ','};
    size_t count = 0;
    for (size_t i = 0; i < sizeof known; i++)
        if (known[i] != '\0' && memchr(row.text, known[i], row.length))
            found[count++] = known[i];
    found[count] = BY_BLANKS;
    return count + 1;
}

static header_kind try_header(columns *layout, span row, char delimiter, mb_error *error)
{
    columns found = {.delimiter = delimiter,
                     .place = {[MB_COLUMN_CLICK_ROW] = SIZE_MAX, [MB_COLUMN_CLICK_COL] = SIZE_MAX}};
    size_t times[MB_COLUMN_OTHER + 1] = {0};
    field_reader reader = fields_of(row, delimiter);
    for (span field; fields_next(&reader, &field); found.count++) {
        const mb_column_kind kind = mb_column_named(field);
        times[kind]++;
        if (kind != MB_COLUMN_OTHER)
            found.place[kind] = found.count;
        if (mb_column_is_board(field)) {
            found.boards++;
            found.board_place = found.count;
        }
    }
    if (times[MB_COLUMN_ROWS] + times[MB_COLUMN_COLS] + times[MB_COLUMN_MINES] < 2)
        return HEADER_NONE;
    for (mb_column_kind kind = 0; kind < MB_COLUMN_OTHER; kind++) {
        if (times[kind] > 1 || (times[kind] == 0 && kind <= MB_COLUMN_MINES)) {
            mb_error_set(error,
                         "the header has %s column for %s; it needs one each of rows (or r, "
                         "height), cols (or c, columns, width) and mines (or m)",
                         times[kind] == 0 ? "no" : "more than one", mb_column_name(kind));
            return HEADER_PARTIAL;
        }
    }
    *layout = found;
    return HEADER_WHOLE;
}

static header_kind find_header(columns *layout, span row, mb_error *error)
{
    char delimiters[DELIMITERS];
    const size_t count = delimiters_in(row, layout->delimiter, delimiters);
    /* BY_BLANKS is the last in the list. Try it only if the row has no other delimiter but tabs. */
    const bool tries_blanks = count == 1 || (count == 2 && delimiters[0] == '\t');
    const size_t tried = tries_blanks ? count : count - 1;
    header_kind kind = HEADER_NONE;
    for (size_t i = 0; kind == HEADER_NONE && i < tried; i++)
        kind = try_header(layout, delimiters[i] == BY_BLANKS ? fields_without_comment(row) : row,
                          delimiters[i], error);
    return kind;
}

header_kind columns_read_header(columns *layout, span row, mb_error *error)
{
    /* A `#` may be part of a column's name, so the whole row is tried first. */
    mb_error ignored;
    const header_kind kind = find_header(layout, row, error);
    if (kind != HEADER_WHOLE &&
        find_header(layout, fields_without_comment(row), &ignored) == HEADER_WHOLE)
        return HEADER_WHOLE;
    return kind;
}

static minebase_status check_quotes(const field_reader *reader, mb_error *error)
{
    if (reader->bad_quotes)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "a quoted field goes on past its last quote");
    return MINEBASE_OK;
}

/* Ignores empty fields at either end. Stores the first three of the rest, and counts them. */
static size_t filled_fields(field_reader *reader, span fields[MB_CASE_COLUMNS])
{
    size_t seen = 0;
    size_t count = 0;
    for (span field; fields_next(reader, &field);) {
        if (seen == 0 && field.length == 0)
            continue;
        if (seen < MB_CASE_COLUMNS)
            fields[seen] = field;
        seen++;
        count = field.length > 0 ? seen : count;
    }
    return count;
}

static minebase_status try_three_fields(const columns *layout, span row, char delimiter,
                                        mb_question *question, mb_error *error)
{
    span fields[MB_CASE_COLUMNS];
    field_reader reader = fields_of(row, delimiter);
    const size_t count = filled_fields(&reader, fields);
    MB_TRY(check_quotes(&reader, error));
    if (count != MB_CASE_COLUMNS)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s has %s, not three: %s",
                       mb_quoted(row).text, mb_counted(count, "field").text,
                       count < MB_CASE_COLUMNS ? "rows, cols or mines is missing"
                                               : "name any other columns in a header");
    span ordered[MB_QUERY_COLUMNS] = {{0}};
    for (size_t kind = 0; kind < MB_CASE_COLUMNS; kind++)
        ordered[kind] = fields[layout->count == 0 ? kind : layout->place[kind]];
    return mb_query_read(ordered, delimiter == ';', question, error);
}

/* With only the three columns, each row may have its own delimiter. */
static minebase_status read_three_fields(const columns *layout, span row, mb_question *question,
                                         mb_error *error)
{
    char delimiters[DELIMITERS];
    const size_t count = delimiters_in(row, layout->delimiter, delimiters);
    const minebase_status status = try_three_fields(layout, row, delimiters[0], question, error);
    mb_error ignored;
    for (size_t i = 1; status != MINEBASE_OK && i < count; i++)
        if (try_three_fields(layout, row, delimiters[i], question, &ignored) == MINEBASE_OK)
            return MINEBASE_OK;
    return status;
}

static minebase_status read_by_header(const columns *layout, span row, mb_question *question,
                                      mb_error *error)
{
    span fields[MB_QUERY_COLUMNS] = {{0}};
    size_t seen = 0;
    size_t filled = 0;
    field_reader reader = fields_of(row, layout->delimiter);
    for (span field; fields_next(&reader, &field);) {
        for (size_t kind = 0; kind < MB_QUERY_COLUMNS; kind++)
            if (layout->place[kind] == seen)
                fields[kind] = field;
        seen++;
        filled = field.length > 0 ? seen : filled;
    }
    MB_TRY(check_quotes(&reader, error));
    /* Between blanks an empty field is invisible, so a short row's columns may have shifted. */
    if (filled > layout->count || (layout->delimiter == BY_BLANKS && seen != layout->count))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the row has %s, but the header has %zu",
                       mb_counted(MB_MAX(filled, 1), "field").text, layout->count);
    return mb_query_read(fields, layout->delimiter == ';', question, error);
}

minebase_status columns_read_case(const columns *layout, span row, mb_question *question,
                                  mb_error *error)
{
    const span bare = fields_without_comment(row);
    if (layout->count == 0)
        return read_three_fields(layout, bare, question, error);

    /* A `#` may be part of a note in another column, so the whole row is tried first. */
    const minebase_status status = read_by_header(layout, row, question, error);
    if (status == MINEBASE_OK)
        return MINEBASE_OK;
    mb_error ignored;
    const bool is_plain =
        layout->count == MB_CASE_COLUMNS && !memchr(bare.text, layout->delimiter, bare.length);
    const minebase_status again = is_plain ? read_three_fields(layout, bare, question, &ignored)
                                           : read_by_header(layout, bare, question, &ignored);
    return again == MINEBASE_OK ? MINEBASE_OK : status;
}

bool columns_read_board(const columns *layout, span row, span *board)
{
    field_reader reader = fields_of(row, layout->delimiter);
    for (size_t place = 0; place <= layout->board_place; place++)
        if (!fields_next(&reader, board))
            return false;
    *board = mb_cell_trim(fields_without_comment(*board));
    return true;
}

bool columns_read_count(span row, int64_t *count)
{
    span fields[MB_CASE_COLUMNS];
    char delimiters[DELIMITERS];
    row = fields_without_comment(row);
    delimiters_in(row, '\0', delimiters);
    field_reader reader = fields_of(row, delimiters[0]);
    mb_whole_number number;
    if (filled_fields(&reader, fields) != 1 || reader.bad_quotes ||
        mb_number_parse(fields[0], &number) || number.value < 0)
        return false;
    *count = number.value;
    return true;
}

bool columns_look_like_data(const columns *layout, span row)
{
    char delimiters[DELIMITERS];
    delimiters_in(row, layout->delimiter, delimiters);
    size_t cells = 0;
    size_t numbers = 0;
    mb_whole_number number;
    field_reader reader = fields_of(row, delimiters[0]);
    for (span field; fields_next(&reader, &field); cells++)
        numbers += !mb_number_parse(field, &number);
    if (delimiters[0] == BY_BLANKS) /* any sentence has blanks, so be stricter */
        return cells == layout->count && numbers >= MB_CASE_COLUMNS;
    return cells >= MB_CASE_COLUMNS && numbers > 0;
}

bool columns_are_empty(const columns *layout, span row)
{
    for (row = mb_cell_trim(row); row.length > 0; row = mb_cell_trim(row)) {
        if (span_take(&row, "\"\""))
            continue;
        if (*row.text != ',' && *row.text != ';' && *row.text != layout->delimiter)
            return false;
        row = span_from(row, 1);
    }
    return true;
}
