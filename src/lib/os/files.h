/* File names, comparing files, and replacing a file atomically. */
#ifndef MB_OS_FILES_H
#define MB_OS_FILES_H

#include <sys/stat.h>

#include "base/error.h"

/* How every SQLite database starts, with the NUL. */
#define MB_SQLITE_MAGIC "SQLite format 3"

typedef struct {
    char text[4096];
} mb_path;

minebase_status mb_path_join(mb_path *path, const char *start, const char *end, mb_error *error);

/* The name up to and including its last slash, so empty for the current folder. */
mb_path mb_folder_of(const char *name);

/* Follows symbolic links at the end of the name. The file that they lead to need not exist. */
minebase_status mb_path_resolve(mb_path *path, const char *name, mb_error *error);

/* Whether `name` is the same file, by device and inode, as the descriptor or the other name. */
bool mb_is_file_of_descriptor(const char *name, int fd);
bool mb_is_same_file(const char *name, const char *other);

/* Whether `name` is still the file that `then` describes, but with another size or mtime. */
bool mb_was_overwritten(const char *name, const struct stat *then);

/* Whether it is still that file, with the same size and mtime. */
bool mb_is_unchanged(const char *name, const struct stat *then);

/* After a lock has failed: whether that is because the file system has none. */
static inline bool mb_errno_says_no_locks(void)
{
    return errno == ENOLCK || errno == ENOSYS || errno == EOPNOTSUPP;
}

/* Renames a synced file over the target, and syncs the folder. */
minebase_status mb_replace_file(const char *fresh, const char *target, mb_error *error);

#endif
