/* Opens the output that the user asked for, unless writing it would destroy an input or a table. */
#ifndef MB_CLI_DESTINATION_H
#define MB_CLI_DESTINATION_H

#include "cli/values.h"

#include "io/output.h"

/* Refuses `path`, or standard output for NULL, if it is the table or any other SQLite database, the
 * givens, or the input ("-" for standard input, NULL for none). */
minebase_status destination_check(const arguments *args, const char *path, const char *input,
                                  mb_error *error);

/* Checks it and opens it. It also refuses a terminal for binary output. After a failure there is
 * nothing to close. */
minebase_status destination_open(const arguments *args, const char *path, bool is_binary,
                                 const char *input, output *out, mb_error *error);

#endif
