/* A file is what its name says: its ending chooses the format, and a further .gz compresses it. */
#ifndef MB_CLI_ENDING_H
#define MB_CLI_ENDING_H

#include "cli/options.h"

/* The format that the name's ending stands for, such as "jsonl" or "tsv", or NULL. The name may be
 * NULL. An ending that we never write is refused, with the way to get such a file. */
minebase_status ending_find(const char *path, const char **format, mb_error *error);

/* The same, for one who writes only the formats in a list that ends with NULL. */
minebase_status ending_find_among(const char *path, const char *const *formats, const char **format,
                                  mb_error *error);

/* Without --format, it sets that option from the ending of -o, which must suit the command. With
 * it, an ending that says otherwise gets a note. */
minebase_status ending_choose_format(arguments *args, mb_error *error);

#endif
