/* Opens the output that the user asked for, and refuses those that would lose something. */
#ifndef MB_CLI_DESTINATION_H
#define MB_CLI_DESTINATION_H

#include "cli/values.h"

#include "io/output.h"

/* Opens `path`, or standard output for NULL, unless it is the table, the givens or the input ("-"
 * for standard input, NULL for none), or a terminal and the output binary. After a failure there is
 * nothing to close. */
minebase_status destination_open(const arguments *args, const char *path, bool is_binary,
                                 const char *input, output *out, mb_error *error);

#endif
