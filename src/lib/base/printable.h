/* Text that may hold a user's file name, made safe for a terminal. */
#ifndef MB_BASE_PRINTABLE_H
#define MB_BASE_PRINTABLE_H

#include "minebase.h"

enum { MB_PRINTABLE_BYTES = MINEBASE_MAX_MESSAGE };

typedef struct {
    char text[MB_PRINTABLE_BYTES];
} mb_printable;

/* The bytes of the UTF-8 character at the start of the text, or 0 if it is a control character or
 * is malformed. */
size_t mb_printable_length(const char *text);

/* The text with every other byte written as \xNN. If that is too long it loses its middle, since a
 * message ends with its cause. */
mb_printable mb_printable_of(const char *text);

#endif
