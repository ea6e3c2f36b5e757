/* Cuts a row of a query file into fields, as CSV does. */
#ifndef MB_QUERIES_FIELDS_H
#define MB_QUERIES_FIELDS_H

#include "base/text.h"

/* The delimiter that stands for any run of spaces and tabs. */
enum { BY_BLANKS = ' ' };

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

/* Gives the next field, trimmed and without its quotes, or returns false after the last. */
bool fields_next(field_reader *reader, span *field);

/* Whether a quoted field is still open at the end of the line, given whether one was open at its
 * start. `delimiter` is 0 while it is not known. */
bool fields_quote_is_open(span line, char delimiter, bool was_open);

/* The row without a comment at its end, which starts at a `#` after a blank. */
span fields_without_comment(span row);

#endif
