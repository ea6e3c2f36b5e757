/* The three numbers of a case, as people and spreadsheets write them. */
#ifndef MB_QUERIES_NUMBERS_H
#define MB_QUERIES_NUMBERS_H

#include "base/text.h"
#include "game/case.h"

typedef enum { COLUMN_ROWS, COLUMN_COLS, COLUMN_MINES, COLUMN_OTHER } column_kind;
enum { CASE_COLUMNS = COLUMN_OTHER };

/* "rows", "cols", "mines" */
const char *column_name(column_kind kind);

/* What a header cell or a JSON key names, in any letter case. */
column_kind column_named(span name);

/* Drops blanks and no-break spaces from both ends. */
span cell_trim(span text);

typedef struct {
    int64_t value;
    char doubtful_mark; /* the mark in 2.000 or 2,000, each 2 to some and 2000 to others; or 0 */
} whole_number;

/* Reads 5, +5, 05, 5.0, 5,0, 5e0, 1,200 and 1 200, up to 15 digits.
 * Returns NULL, or how the text fails, to follow it in a sentence. */
const char *number_parse(span text, whole_number *number);

/* Reads rows, cols and mines. The case may still be invalid. `decimal_commas` says that the file
 * looks like one from a place that writes them. */
minebase_status numbers_to_case(const span fields[CASE_COLUMNS], bool decimal_commas, mb_case *c,
                                mb_error *error);

#endif
