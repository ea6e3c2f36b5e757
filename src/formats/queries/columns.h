/* Finds a case in one row of a query file, by the file's header or, without one, by position.
 * Messages here name the cause; the caller adds the file and line. */
#ifndef MB_QUERIES_COLUMNS_H
#define MB_QUERIES_COLUMNS_H

#include "attempt/query.h"

/* How a file's rows are laid out. A zeroed one knows nothing yet. */
typedef struct {
    char delimiter;   /* from the header or a `sep=` line, or 0 */
    bool has_comment; /* the header was read without any at its end */
    size_t count;     /* of the header's fields, or 0 without a header */
    mb_column_places places[MB_COLUMN_OTHER];
    mb_column_kind
        order[MB_QUERY_COLUMNS + 1]; /* the query's columns from the left, then MB_COLUMN_OTHER */
} columns;

typedef struct {
    mb_query query;
    size_t fields;    /* how many the whole row has under a header, even on failure; or 0 */
    bool has_comment; /* it could be read only without a comment at its end */
} row_values;

typedef enum {
    HEADER_NONE,    /* it names at most one of our columns, as a title might */
    HEADER_PARTIAL, /* it names too few, or one twice; `error` says which */
    HEADER_WHOLE,   /* the layout has been set from it */
} header_kind;

header_kind columns_read_header(columns *layout, span row, mb_error *error);

minebase_status columns_read_case(const columns *layout, span row, row_values *values,
                                  mb_error *error);

/* Gives a field that the layout has once. False if the row ends before it. */
bool columns_read_field(const columns *layout, span row, mb_column_kind kind, span *field);

/* The length of the row's fields that lie under the header. *missing is how many it lacks. */
size_t columns_measure(const columns *layout, span row, size_t *missing);

/* Whether the row is a lone whole number, as a contest file's count is. */
bool columns_read_count(span row, int64_t *count);

/* Whether the row has the fields of a case, with numbers among them, even if it is no case. */
bool columns_look_like_data(const columns *layout, span row);

/* Whether a row that starts with `#` is data: the first column is the user's own, and the row fills
 * the header, with a number among its fields. */
bool columns_allow_hash(const columns *layout, span row);

/* Whether the row has nothing but empty fields. */
bool columns_are_empty(const columns *layout, span row);

#endif
