/* The one place where failures are printed and become exit codes. */
#include "cli/outcome.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    exit_code code;
    const char *advice;
} consequence;

static consequence consequence_of(minebase_status status)
{
    switch (status) {
    case MINEBASE_INVALID_CASE:
    case MINEBASE_INVALID_INPUT:
        return (consequence){EXIT_BAD_INPUT, NULL};
    case MINEBASE_EXISTS:
        return (consequence){
            EXIT_BAD_INPUT,
            "It was left alone. Replace it with --force, or name another with --db."};
    case MINEBASE_NOT_IN_TABLE:
        return (consequence){EXIT_BEYOND_TABLE,
                             "Build that with 'minebase generate --force --max RxC', or use "
                             "'minebase solve', which needs no table."};
    case MINEBASE_MISSING:
        return (consequence){EXIT_TABLE_CANNOT_SERVE,
                             "Make one with 'minebase generate', or name one with --db or "
                             "$MINEBASE_DB. 'minebase solve' needs no table."};
    case MINEBASE_NOT_A_FILE:
    case MINEBASE_EMPTY_FILE:
    case MINEBASE_NOT_A_DATABASE:
    case MINEBASE_FOREIGN:
        return (consequence){EXIT_TABLE_CANNOT_SERVE,
                             "Name a table with --db, or make one with 'minebase generate'."};
    case MINEBASE_TOO_NEW:
        return (consequence){EXIT_TABLE_CANNOT_SERVE,
                             "Upgrade minebase, or make a new table with 'minebase generate'."};
    case MINEBASE_UNFINISHED:
    case MINEBASE_DAMAGED:
        return (consequence){EXIT_TABLE_CANNOT_SERVE,
                             "Rebuild it with 'minebase generate --force'."};
    case MINEBASE_BUSY:
        return (consequence){EXIT_TABLE_CANNOT_SERVE, "Try again when it has finished."};
    case MINEBASE_CANCELLED:
        return (consequence){EXIT_SYSTEM_FAILED, "The same command resumes."};
    case MINEBASE_CHECK_FAILED:
        return (consequence){EXIT_SYSTEM_FAILED,
                             "This answer failed verification and was withheld. That is a fault in "
                             "minebase or in the machine."};
    default:
        return (consequence){EXIT_SYSTEM_FAILED, NULL};
    }
}

exit_code report_failure(minebase_status status, const mb_error *error)
{
    const consequence result = consequence_of(status);
    fprintf(stderr, "minebase: %s\n", error->message);
    if (result.advice)
        fprintf(stderr, "%s\n", result.advice);
    return result.code;
}

void report_note(const arguments *args, const char *format, ...)
{
    if (args->given[OPTION_QUIET])
        return;
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
}
