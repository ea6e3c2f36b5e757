/* The conventions by which online judges call a checker. */
#ifndef MB_JUDGE_PROTOCOL_H
#define MB_JUDGE_PROTOCOL_H

#include "game/case.h"

/* The exit code for a failure of the judge. No protocol reads it as a verdict. */
enum { PROTOCOL_FAILURE = 3 };

/* Judges as "testlib", "kattis" or "cms" asks, given the arguments after the program's name.
 * It reports the verdict or its own failure, and returns the exit code. */
int protocol_run(const char *name, const mb_cell *click, int count, char *const *arguments);

/* Reports a failure of the judge, and returns PROTOCOL_FAILURE. */
int protocol_fail(const mb_error *error);

#endif
