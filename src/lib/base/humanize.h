/* Numbers and untrusted text, made fit for a message. Each result lives until the end of the
 * statement, which is long enough for printf("%s", mb_grouped(n).text). */
#ifndef MB_BASE_HUMANIZE_H
#define MB_BASE_HUMANIZE_H

#include <stddef.h>
#include <stdint.h>

#include "base/text.h"

typedef struct {
    char text[64];
} mb_string;

/* 1,625,625 */
mb_string mb_grouped(uint64_t number);

/* 1 mine, 2 mines */
mb_string mb_counted(uint64_t number, const char *noun);

/* 11.2 MB */
mb_string mb_bytes(uint64_t bytes);

/* Like mb_bytes, but rounded up, so that the amount shown is enough. */
mb_string mb_bytes_needed(uint64_t bytes);

/* 5 minutes, or 14 hours; empty for a minute or less. */
mb_string mb_long_time(uint64_t nanoseconds);

/* 0.1, with no more digits than it takes to read the same double back. */
mb_string mb_exact(double number);

/* The start of the text in single quotes, with all but printable ASCII written as \xNN. */
mb_string mb_quoted(span text);

/* A short text joined from trusted words, such as a list of choices. A zeroed one is empty. */
typedef struct {
    char text[400];
} mb_phrase;

/* Appends the separator and the word. The separator is left out before the first word. */
void mb_phrase_add(mb_phrase *phrase, const char *separator, const char *word);

#endif
