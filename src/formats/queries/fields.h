/* Splits a row of a query file into fields, as CSV does. */
#ifndef MB_QUERIES_FIELDS_H
#define MB_QUERIES_FIELDS_H

#include "base/compiler.h"
#include "base/numbers.h"

/* The delimiter that stands for any run of spaces and tabs. */
enum { BY_BLANKS = ' ' };

/* Up to this length, a loop finds the end of a field sooner than memchr does. */
enum { SHORT_FIELD = 16 };

typedef struct {
    span rest;
    char delimiter;
    bool done;
    bool bad_quotes; /* a quoted field did not end at its closing quote */
} field_reader;

static inline field_reader fields_of(span row, char delimiter)
{
    return (field_reader){row, delimiter, false, false};
}

/* The general case of fields_next: quotes, padding, and blanks as the delimiter. */
bool fields_next_slowly(field_reader *reader, span *field);

/* Gives the next field, trimmed and without its quotes, or returns false after the last. */
static inline bool fields_next(field_reader *reader, span *field)
{
    const span rest = reader->rest;
    if (rest.length == 0 || !is_visible(rest.text[0]) || rest.text[0] == '"' ||
        reader->delimiter == BY_BLANKS) {
        field_reader copy = *reader; /* with copies, the caller's can stay in registers */
        span next = rest;
        const bool found = fields_next_slowly(&copy, &next);
        *reader = copy;
        *field = next;
        return found;
    }
    size_t length = 0;
    while (length < MB_MIN(rest.length, SHORT_FIELD) && rest.text[length] != reader->delimiter)
        length++;
    if (length == SHORT_FIELD)
        length = span_take_until(&(span){rest.text, rest.length}, reader->delimiter).length;
    *field = mb_field_trim((span){rest.text, length});
    reader->done = length == rest.length;
    reader->rest = span_from(rest, length + !reader->done);
    return true;
}

/* Whether a quoted field is still open at the end of the line, given whether one was open at its
 * start. `delimiter` is 0 while it is not known. */
bool fields_quote_is_open(span line, char delimiter, bool was_open);

/* The row without a comment at its end, which starts at a `#` after a blank. */
span fields_without_comment(span row);

#endif
