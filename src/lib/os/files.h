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

static inline bool mb_is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Whether the name leads to the file that the descriptor has open. */
bool mb_names_descriptor(const char *name, int fd);

/* Renames a synced file over the target, and syncs the folder. */
minebase_status mb_replace_file(const char *fresh, const char *target, mb_error *error);

#endif
