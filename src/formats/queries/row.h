/* Classifies the row that starts at a line of a query file. It is internal to the query reader. */
#ifndef MB_QUERIES_ROW_H
#define MB_QUERIES_ROW_H

#include "queries/query_reader.h"

#define ROW_FAIL(reader, error, ...) INPUT_FAIL(&(reader)->in, (reader)->line, error, __VA_ARGS__)

/* Reads the row that starts with this line, and sets its kind unless that is ROW_TEXT. Any row with
 * a query is ROW_CASE here. It fails as query_reader_next_row does. */
minebase_status row_read(query_reader *reader, span line, mb_error *error);

static inline minebase_status row_fail_for_title(const query_reader *reader, mb_error *error)
{
    *error = reader->title_error;
    return MINEBASE_INVALID_INPUT;
}

#endif
