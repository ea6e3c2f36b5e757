/* Headers and rows. A row is split by one delimiter at a time, never by a mixture, so that `5;5,0`
 * is not read as three numbers. */
#include "queries/columns.h"

#include <string.h>

#include "base/humanize.h"
#include "base/numbers.h"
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

static void find_order(column_map *columns)
{
    size_t listed = 0;
    for (size_t index = 0; index < columns->header_fields; index++)
        for (mb_column_kind kind = 0; (int)kind < MB_QUERY_COLUMNS; kind++)
            if (columns->places[kind].count > 0 && columns->places[kind].last == index)
                columns->order[listed++] = kind;
    columns->order[listed] = MB_COLUMN_OTHER;
}

static header_kind try_header(column_map *columns, span row, char delimiter, mb_error *error)
{
    column_map found = {.delimiter = delimiter};
    field_reader reader = fields_of(row, delimiter);
    for (span field; fields_next(&reader, &field); found.header_fields++)
        mb_column_found(found.places, mb_column_named(field), (uint32_t)found.header_fields);
    uint32_t named = 0;
    for (int kind = 0; kind < MB_CASE_COLUMNS; kind++)
        named += found.places[kind].count;
    if (named < 2)
        return HEADER_NONE;
    for (mb_column_kind kind = 0; (int)kind < MB_QUERY_COLUMNS; kind++) {
        const uint32_t times = found.places[kind].count;
        if (times > 1 || (times == 0 && kind <= MB_COLUMN_MINES)) {
            mb_error_set(error,
                         "the header has %s column for %s; it needs one each of rows (or r, "
                         "height), cols (or c, columns, width) and mines (or m)",
                         times == 0 ? "no" : "more than one", mb_column_name(kind));
            return HEADER_PARTIAL;
        }
    }
    find_order(&found);
    *columns = found;
    return HEADER_WHOLE;
}

static header_kind find_header(column_map *columns, span row, mb_error *error)
{
    char delimiters[DELIMITERS];
    const size_t count = delimiters_in(row, columns->delimiter, delimiters);
    /* BY_BLANKS is the last in the list. Try it only if the row has no other delimiter but tabs. */
    const bool tries_blanks = count == 1 || (count == 2 && delimiters[0] == '\t');
    const size_t tried = tries_blanks ? count : count - 1;
    header_kind kind = HEADER_NONE;
    for (size_t i = 0; kind == HEADER_NONE && i < tried; i++)
        kind = try_header(columns, delimiters[i] == BY_BLANKS ? fields_without_comment(row) : row,
                          delimiters[i], error);
    return kind;
}

header_kind columns_read_header(column_map *columns, span row, mb_error *error)
{
    /* A `#` may be part of a column's name, so the whole row is tried first. */
    mb_error ignored;
    const header_kind kind = find_header(columns, row, error);
    const span bare = fields_without_comment(row);
    if (kind != HEADER_WHOLE && find_header(columns, bare, &ignored) != HEADER_WHOLE)
        return kind;
    columns->has_comment = kind != HEADER_WHOLE || columns->delimiter == BY_BLANKS;
    return HEADER_WHOLE;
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

static minebase_status try_three_fields(const column_map *columns, span row, char delimiter,
                                        mb_query *query, mb_error *error)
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
        ordered[kind] = fields[columns->header_fields == 0 ? kind : columns->places[kind].last];
    return mb_query_read(ordered, delimiter == ';', query, error);
}

/* In a file with only the three columns, each row may have its own delimiter. */
static minebase_status read_three_fields(const column_map *columns, span row, mb_query *query,
                                         mb_error *error)
{
    char delimiters[DELIMITERS];
    const size_t count = delimiters_in(row, columns->delimiter, delimiters);
    const minebase_status status = try_three_fields(columns, row, delimiters[0], query, error);
    mb_error ignored;
    for (size_t i = 1; status != MINEBASE_OK && i < count; i++)
        if (try_three_fields(columns, row, delimiters[i], query, &ignored) == MINEBASE_OK)
            return MINEBASE_OK;
    return status;
}

static minebase_status read_by_header(const column_map *columns, span row, row_values *values,
                                      mb_error *error)
{
    span fields[MB_QUERY_COLUMNS];
    for (int kind = 0; kind < MB_QUERY_COLUMNS; kind++)
        fields[kind] = span_of("");
    const mb_column_kind *next = columns->order;
    size_t seen = 0;
    size_t filled = 0;
    field_reader reader = fields_of(row, columns->delimiter);
    for (span field; fields_next(&reader, &field);) {
        if (*next != MB_COLUMN_OTHER && columns->places[*next].last == seen)
            fields[*next++] = field;
        seen++;
        filled = field.length > 0 ? seen : filled;
    }
    values->fields = seen;
    MB_TRY(check_quotes(&reader, error));
    /* Between blanks an empty field is invisible, so a short row's columns may have shifted. */
    if (filled > columns->header_fields ||
        (columns->delimiter == BY_BLANKS && seen != columns->header_fields))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the row has %s, but the header has %zu",
                       mb_counted(MB_MAX(filled, 1), "field").text, columns->header_fields);
    return mb_query_read(fields, columns->delimiter == ';', &values->query, error);
}

minebase_status columns_read_case(const column_map *columns, span row, row_values *values,
                                  mb_error *error)
{
    if (columns->header_fields == 0)
        return read_three_fields(columns, fields_without_comment(row), &values->query, error);

    /* A `#` may be part of a note in another column, so the whole row is tried first. */
    const minebase_status status = read_by_header(columns, row, values, error);
    if (status == MINEBASE_OK)
        return MINEBASE_OK;
    mb_error ignored;
    row_values again = {.fields = columns->header_fields};
    const span bare = fields_without_comment(row);
    const bool is_plain = columns->header_fields == MB_CASE_COLUMNS &&
                          !memchr(bare.text, columns->delimiter, bare.length);
    if ((is_plain ? read_three_fields(columns, bare, &again.query, &ignored)
                  : read_by_header(columns, bare, &again, &ignored)) != MINEBASE_OK)
        return status;
    /* What was taken for a comment must not hide a click or a puzzle. */
    for (const mb_column_kind *kind = columns->order; *kind != MB_COLUMN_OTHER; kind++)
        if (columns->places[*kind].last >= again.fields &&
            columns->places[*kind].last < values->fields)
            return status;
    *values = (row_values){again.query, 0, bare.length < row.length};
    return MINEBASE_OK;
}

bool columns_read_field(const column_map *columns, span row, mb_column_kind kind, span *field)
{
    field_reader reader = fields_of(row, columns->delimiter);
    for (size_t index = 0; index <= columns->places[kind].last; index++)
        if (!fields_next(&reader, field))
            return false;
    *field = mb_field_trim(fields_without_comment(*field));
    return true;
}

size_t columns_measure(const column_map *columns, span row, size_t *missing)
{
    field_reader reader = fields_of(row, columns->delimiter);
    *missing = columns->header_fields;
    for (span field; *missing > 0 && fields_next(&reader, &field);)
        --*missing;
    return reader.done || *missing > 0 ? row.length : (size_t)(reader.rest.text - 1 - row.text);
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

bool columns_look_like_data(const column_map *columns, span row)
{
    char delimiters[DELIMITERS];
    delimiters_in(row, columns->delimiter, delimiters);
    size_t fields = 0;
    size_t numbers = 0;
    mb_whole_number number;
    field_reader reader = fields_of(row, delimiters[0]);
    for (span field; fields_next(&reader, &field); fields++)
        numbers += !mb_number_parse(field, &number);
    if (delimiters[0] == BY_BLANKS) /* any sentence has blanks, so be stricter */
        return fields == columns->header_fields && numbers >= MB_CASE_COLUMNS;
    return fields >= MB_CASE_COLUMNS && numbers > 0;
}

bool columns_allow_hash(const column_map *columns, span row)
{
    if (columns->header_fields == 0 ||
        (columns->order[0] < MB_COLUMN_CLICK && columns->places[columns->order[0]].last == 0))
        return false;
    row_values values;
    mb_error ignored;
    if (columns_read_case(columns, row, &values, &ignored) == MINEBASE_OK ||
        fields_quote_is_open(row, columns->delimiter, false))
        return true;
    return values.fields == columns->header_fields && columns_look_like_data(columns, row);
}

bool columns_are_empty(const column_map *columns, span row)
{
    for (row = mb_field_trim(row); row.length > 0; row = mb_field_trim(row)) {
        if (span_take(&row, "\"\""))
            continue;
        if (*row.text != ',' && *row.text != ';' && *row.text != columns->delimiter)
            return false;
        row = span_from(row, 1);
    }
    return true;
}
