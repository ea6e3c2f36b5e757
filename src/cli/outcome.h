/* How a run ends: its message, its advice and its exit code. */
#ifndef MB_CLI_OUTCOME_H
#define MB_CLI_OUTCOME_H

#include "cli/options.h"

typedef enum {
    EXIT_DONE = 0,
    EXIT_CHECK_SAID_NO = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_TABLE_CANNOT_SERVE = 3,
    EXIT_SYSTEM_FAILED = 4,
    EXIT_BEYOND_TABLE = 5,
} exit_code;

/* Prints a failure, with what to do next, and returns its exit code. */
exit_code report_failure(const arguments *args, minebase_status status, const mb_error *error);

/* Only what to do next. */
void report_advice(const arguments *args, minebase_status status);

/* A line on standard error, unless --quiet was given. */
void report_note(const arguments *args, const char *format, ...) MB_PRINTF(2, 3);

#endif
