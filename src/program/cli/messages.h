/* What the program says on standard error, and the exit code that goes with a failure. */
#ifndef MB_CLI_MESSAGES_H
#define MB_CLI_MESSAGES_H

#include "cli/options.h"
#include "queries/totals.h"

enum exit_code {
    EXIT_DONE = 0,
    EXIT_CHECK_SAID_NO = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_TABLE_CANNOT_SERVE = 3,
    EXIT_SYSTEM_FAILED = 4,
    EXIT_BEYOND_TABLE = 5,
};

/* Prints a failure, with what to do next, and returns its exit code. */
enum exit_code report_failure(const arguments *args, minebase_status status, const mb_error *error);

/* Prints only what to do next. */
void report_advice(const arguments *args, minebase_status status);

/* One line on standard error, made printable, unless --quiet was given. */
void report_note(const arguments *args, const char *format, ...) MB_PRINTF(2, 3);

/* A note on the rows of totals that a reader left out, if any. */
void report_totals(const arguments *args, const totals *found, const char *path);

#endif
