/* Finds a case in one row of a query file, by the file's header or, without one, by position.
 * Messages here name the cause; the caller adds the file and line. */
#ifndef MB_QUERIES_COLUMNS_H
#define MB_QUERIES_COLUMNS_H

#include "attempt/query.h"

/* Which column of a file is which. A zeroed one stands for no header. */
typedef struct {
    char delimiter;       /* from the header or a `sep=` line, or 0 */
    bool has_comment;     /* any comment at the header's end was ignored */
    size_t header_fields; /* 0 without a header */
    mb_column_places places[MB_COLUMN_OTHER];
    mb_column_kind
        order[MB_QUERY_COLUMNS + 1]; /* the query's columns from the left, then MB_COLUMN_OTHER */
} column_map;

typedef struct {
    mb_query query;
    size_t fields;    /* how many the row has, even on failure; 0 if they were not counted */
    bool has_comment; /* it ends in a comment */
} row_values;

typedef enum {
    HEADER_NONE,    /* it names at most one of our columns, as a title might */
    HEADER_PARTIAL, /* it names too few, or one twice; `error` says which */
    HEADER_WHOLE,   /* `columns` has been set from it */
} header_kind;

header_kind columns_read_header(column_map *columns, span row, mb_error *error);

minebase_status columns_read_case(const column_map *columns, span row, row_values *values,
                                  mb_error *error);

/* Gives the field of a column that the header names once. False if the row ends before it. */
bool columns_read_field(const column_map *columns, span row, mb_column_kind kind, span *field);

/* The length in bytes of the part of the row that lies under the header's fields. *missing is how
 * many of those the row lacks. */
size_t columns_measure(const column_map *columns, span row, size_t *missing);

/* Whether the row is a lone whole number, as a contest file's count is. */
bool columns_read_count(span row, int64_t *count);

/* Whether the row has the fields of a case, with numbers among them, even if it is no case. */
bool columns_look_like_data(const column_map *columns, span row);

/* Whether a row that starts with `#` is data and no comment. For that, the first column must be one
 * of the user's own, and the row must have the header's fields, with a number among them. */
bool columns_allow_hash(const column_map *columns, span row);

/* Whether the row has nothing but empty fields. */
bool columns_are_empty(const column_map *columns, span row);

#endif
