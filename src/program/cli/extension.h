/* An output file's extension chooses its format, and a further .gz compresses it. */
#ifndef MB_CLI_EXTENSION_H
#define MB_CLI_EXTENSION_H

#include "cli/options.h"

/* The format that the extension stands for, such as "jsonl" or "tsv", or NULL. `path` may be NULL.
 * An extension that we never write is refused, with advice on how to get such a file. */
minebase_status extension_format(const char *path, const char **format, mb_error *error);

/* The same, but it also refuses a format that is not in the list, which ends with NULL. */
minebase_status extension_format_among(const char *path, const char *const *formats,
                                       const char **format, mb_error *error);

/* Without --format, sets that option from the extension of -o, which must suit the command. With
 * --format, prints a note if the extension disagrees. */
minebase_status extension_choose_format(arguments *args, mb_error *error);

#endif
