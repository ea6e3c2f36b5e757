/* Who may use a file. */
#ifndef MB_OS_ACCESS_H
#define MB_OS_ACCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* Gives an open file the owner, group, permissions and access list of the one that it will replace,
 * as far as this user and this file system may, and never more readers. The permissions in `extra`
 * are added. Returns false, having changed nothing, if there is no such file. */
bool mb_copy_access(const char *old_path, int fd, mode_t extra);

#endif
