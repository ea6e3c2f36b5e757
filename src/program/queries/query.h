/* The columns of a query: what they may be called, and the case that their fields give. */
#ifndef MB_QUERIES_QUERY_H
#define MB_QUERIES_QUERY_H

#include "base/text.h"
#include "game/case.h"

typedef enum { COLUMN_ROWS, COLUMN_COLS, COLUMN_MINES, COLUMN_OTHER } column_kind;
enum { CASE_COLUMNS = COLUMN_OTHER };

/* "rows", "cols", "mines" */
const char *column_name(column_kind kind);

/* What a header cell or a JSON key names, in any letter case. */
column_kind column_named(span name);

/* Whether it names the board that a dataset has beside each case. */
bool column_is_board(span name);

/* Reads rows, cols and mines. The case may still be invalid. `decimal_commas` says that the file
 * looks like one from a place that writes them. */
minebase_status query_to_case(const span fields[CASE_COLUMNS], bool decimal_commas, mb_case *c,
                              mb_error *error);

#endif
