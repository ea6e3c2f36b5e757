/* Fields and their quotes. A quote counts only at the start of a field; inside a quoted field, two
 * stand for one. */
#include "queries/fields.h"

#include <string.h>

static bool is_delimiter(char c, char delimiter)
{
    if (delimiter == '\0')
        return c == ',' || c == ';' || c == '\t';
    return delimiter == BY_BLANKS ? is_blank(c) : c == delimiter;
}

/* The closing quote of a field whose text starts at `at`, or `end` if there is none. */
static const char *closing_quote(const char *at, const char *end)
{
    for (; at < end; at += *at == '"' ? 2 : 1)
        if (*at == '"' && (at + 1 == end || at[1] != '"'))
            return at;
    return end;
}

static const char *skip_padding(const char *at, const char *end, char delimiter)
{
    while (at < end && is_blank(*at) && (delimiter == BY_BLANKS || !is_delimiter(*at, delimiter)))
        at++;
    return at;
}

static const char *field_end(const char *at, const char *end, char delimiter)
{
    while (at < end && !is_delimiter(*at, delimiter))
        at++;
    return at;
}

bool fields_next_slowly(field_reader *reader, span *field)
{
    const char *const end = reader->rest.text + reader->rest.length;
    const char *const start = skip_padding(reader->rest.text, end, reader->delimiter);
    if (reader->done || (start == end && reader->delimiter == BY_BLANKS))
        return false;

    const bool is_quoted = start < end && *start == '"';
    const char *const quote = is_quoted ? closing_quote(start + 1, end) : start;
    const char *const stop = field_end(quote, end, reader->delimiter);
    if (is_quoted) {
        *field = mb_field_trim((span){start + 1, (size_t)(quote - start - 1)});
        reader->bad_quotes |= mb_field_trim((span){quote, (size_t)(stop - quote)}).length != 1;
    } else {
        *field = mb_field_trim((span){start, (size_t)(stop - start)});
    }
    reader->done = stop == end;
    reader->rest = reader->done ? (span){end, 0} : (span){stop + 1, (size_t)(end - stop - 1)};
    return true;
}

bool fields_quote_is_open(span line, char delimiter, bool was_open)
{
    if (!memchr(line.text, '"', line.length))
        return was_open;
    const char *const end = line.text + line.length;
    for (const char *at = line.text;; at++, was_open = false) {
        at = skip_padding(at, end, delimiter);
        if (was_open || (at < end && *at == '"')) {
            at = closing_quote(was_open ? at : at + 1, end);
            if (at == end)
                return true;
        }
        at = field_end(at, end, delimiter);
        if (at == end)
            return false;
    }
}

span fields_without_comment(span row)
{
    if (!memchr(row.text, '#', row.length))
        return row;
    for (size_t i = 1; i < row.length; i++)
        if (row.text[i] == '#' && is_blank(row.text[i - 1]))
            return (span){row.text, i - 1};
    return row;
}
