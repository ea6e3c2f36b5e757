/* Descriptions of statuses, and formatting of error messages. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { RAW_BYTES = 10000 }; /* two file names of the greatest length, and the words around them */

const char *minebase_strerror(minebase_status status)
{
    static const char *const descriptions[] = {
        [MINEBASE_OK] = "no error",
        [MINEBASE_INVALID_CASE] = "not a valid case",
        [MINEBASE_INVALID_INPUT] = "invalid argument or input",
        [MINEBASE_NOT_IN_TABLE] = "the case lies beyond the table",
        [MINEBASE_FILE_MISSING] = "there is no such table",
        [MINEBASE_NOT_A_FILE] = "a folder or special file, not a table",
        [MINEBASE_EMPTY_FILE] = "an empty file, not a table",
        [MINEBASE_NOT_A_DATABASE] = "not an SQLite database, so not a table",
        [MINEBASE_FOREIGN_DATABASE] = "another program's database, not a table",
        [MINEBASE_FORMAT_TOO_NEW] = "the table is in a newer format",
        [MINEBASE_UNFINISHED] = "the table is unfinished",
        [MINEBASE_DAMAGED] = "the table is damaged",
        [MINEBASE_BUSY] = "the table is busy",
        [MINEBASE_FILE_EXISTS] = "a file is in the way",
        [MINEBASE_CANCELLED] = "cancelled",
        [MINEBASE_CHECK_FAILED] = "an answer failed verification",
        [MINEBASE_NO_PERMISSION] = "permission denied",
        [MINEBASE_NO_SPACE] = "no space left for the file",
        [MINEBASE_NO_MEMORY] = "out of memory",
        [MINEBASE_IO_ERROR] = "input or output failed",
        [MINEBASE_TOO_LARGE] = "too large to count",
    };
    return (size_t)status < MB_COUNT(descriptions) ? descriptions[status] : "unknown status";
}

static MB_PRINTF(2, 0) void set_message(mb_error *error, const char *format, va_list arguments)
{
    char raw[RAW_BYTES];
    vsnprintf(raw, sizeof raw, format, arguments);
    memcpy(error->message, mb_printable_of(raw).text, sizeof error->message);
}

void mb_error_set(mb_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_message(error, format, arguments);
    va_end(arguments);
}

void mb_error_set_errno(mb_error *error, const char *format, ...)
{
    const int number = errno;
    va_list arguments;
    va_start(arguments, format);
    set_message(error, format, arguments);
    va_end(arguments);
    mb_error_set(error, "%s: %s", error->message, strerror(number));
    errno = number;
}

minebase_status mb_copy_message(minebase_status status, const mb_error *error, char *message,
                                size_t size)
{
    if (status != MINEBASE_OK)
        snprintf(message, size, "%s", error->message);
    else if (size > 0)
        message[0] = '\0'; /* snprintf would take longer than a lookup */
    return status;
}
