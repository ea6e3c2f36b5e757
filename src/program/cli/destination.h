/* Opens the output that the user asked for, and refuses those that would lose something. */
#ifndef MB_CLI_DESTINATION_H
#define MB_CLI_DESTINATION_H

#include "cli/values.h"

#include "io/output.h"

/* Opens `path`, or standard output for NULL. It refuses the table or any other SQLite database, the
 * givens, the input ("-" for standard input, NULL for none), and a terminal for binary output.
 * After a failure there is nothing to close. */
minebase_status destination_open(const arguments *args, const char *path, bool is_binary,
                                 const char *input, output *out, mb_error *error);

#endif
