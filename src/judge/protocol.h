/* The conventions by which online judges call a checker. */
#ifndef MB_JUDGE_PROTOCOL_H
#define MB_JUDGE_PROTOCOL_H

/* The exit code for a failure of the judge. No protocol reads it as a verdict. */
enum { PROTOCOL_FAILURE = 3 };

/* Judges as "testlib", "kattis" or "cms" asks, given the arguments after the program's name.
 * It reports the verdict or its own failure, and returns the exit code. */
int protocol_run(const char *name, int count, char *const *arguments);

#endif
