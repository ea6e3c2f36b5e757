/* File names, and replacing a file whole. */
#ifndef MB_OS_FILES_H
#define MB_OS_FILES_H

#include <sys/stat.h>

#include "base/error.h"

typedef struct {
    char text[4096];
} mb_path;

minebase_status mb_path_join(mb_path *path, const char *start, const char *end, mb_error *error);

/* The name itself or, for a symbolic link, where it leads, whether or not a file is there yet. */
minebase_status mb_path_resolve(mb_path *path, const char *name, mb_error *error);

/* Whether the name leads to the file that the descriptor has open, or that another name does. */
bool mb_names_descriptor(const char *name, int fd);
bool mb_names_same_file(const char *name, const char *other);

/* Whether the name still leads to this file, but its size or time has changed. */
bool mb_was_written_over(const char *name, const struct stat *then);

/* Whether it still leads to this file, just as that was. */
bool mb_is_unchanged(const char *name, const struct stat *then);

/* Renames a synced file over the target, and syncs the folder. */
minebase_status mb_replace_file(const char *fresh, const char *target, mb_error *error);

#endif
