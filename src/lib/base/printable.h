/* Text that may hold a user's file name, made safe for a terminal. */
#ifndef MB_BASE_PRINTABLE_H
#define MB_BASE_PRINTABLE_H

#include "minebase.h"

enum { MB_PRINTABLE_BYTES = MINEBASE_MAX_MESSAGE, MB_ESCAPE_BYTES = sizeof "\\xNN" };

typedef struct {
    char text[MB_PRINTABLE_BYTES];
} mb_printable;

/* The length in bytes of the UTF-8 character at the start of the text, or 0 if it is a control
 * character or is malformed. */
size_t mb_printable_length(const char *text);

/* Takes one printable character from *text and copies it, or else takes one byte and writes \xNN.
 * Without `keeps_utf8` only ASCII is printable. Returns the bytes written, before their NUL. */
size_t mb_escape_next(const char **text, bool keeps_utf8, char out[MB_ESCAPE_BYTES]);

/* Escapes the whole text, keeping its UTF-8. If the result is too long, "..." replaces its middle,
 * since the end of a message gives the cause. */
mb_printable mb_printable_of(const char *text);

#endif
