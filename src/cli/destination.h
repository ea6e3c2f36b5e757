/* Opens the output that the user asked for, and refuses those that would lose something. */
#ifndef MB_CLI_DESTINATION_H
#define MB_CLI_DESTINATION_H

#include "cli/values.h"
#include "formats/format.h"
#include "formats/output.h"

/* Fails if `path` is the table or the file open as `input_fd`. NULL and -1 stand for none. */
minebase_status destination_check(const arguments *args, const char *path, int input_fd,
                                  mb_error *error);

/* Opens -o or standard output for a format. After a failure there is nothing to close. */
minebase_status destination_open(const arguments *args, const format *f, int input_fd, output *out,
                                 mb_error *error);

#endif
