/* Whole numbers, as people and spreadsheets write them. */
#ifndef MB_BASE_NUMBERS_H
#define MB_BASE_NUMBERS_H

#include <stdint.h>

#include "base/text.h"

/* The slow path of mb_field_trim. */
span mb_field_trim_slowly(span text);

/* Drops blanks, no-break spaces and a quoted field's line breaks from both ends. */
static inline span mb_field_trim(span text)
{
    const bool is_trimmed =
        text.length == 0 || (is_visible(text.text[0]) && is_visible(text.text[text.length - 1]));
    return is_trimmed ? text : mb_field_trim_slowly(text);
}

/* The fast path: reads one to nine plain digits, or returns false. */
static inline bool mb_digits_parse(span text, int *number)
{
    if (text.length == 0 || text.length > 9)
        return false;
    int value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!is_digit(text.text[i]))
            return false;
        value = value * 10 + (text.text[i] - '0');
    }
    *number = value;
    return true;
}

typedef struct {
    int64_t value;
    char ambiguous_mark; /* the mark in 2.000 or 2,000, which may mean 2 or 2000; or 0 */
} mb_whole_number;

/* Reads 5, +5, 05, 5.0, 5,0, 5e0, 1,200 and 1 200, up to 15 digits.
 * Returns NULL, or the end of an error message, such as "is not a number". */
const char *mb_number_parse(span text, mb_whole_number *number);

#endif
