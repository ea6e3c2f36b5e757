/* Whole numbers, as people and spreadsheets write them. */
#ifndef MB_QUERIES_NUMBERS_H
#define MB_QUERIES_NUMBERS_H

#include <stdint.h>

#include "base/text.h"

/* Drops blanks, no-break spaces and a quoted cell's line breaks from both ends. */
span cell_trim(span text);

typedef struct {
    int64_t value;
    char doubtful_mark; /* the mark in 2.000 or 2,000, each 2 to some and 2000 to others; or 0 */
} whole_number;

/* Reads 5, +5, 05, 5.0, 5,0, 5e0, 1,200 and 1 200, up to 15 digits.
 * Returns NULL, or how the text fails, to follow it in a sentence. */
const char *number_parse(span text, whole_number *number);

#endif
