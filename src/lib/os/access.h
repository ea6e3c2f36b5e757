/* Copying a file's owner and permissions. */
#ifndef MB_OS_ACCESS_H
#define MB_OS_ACCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* Gives an open file the owner, group, permissions and ACL of the file that it will replace, as far
 * as this user and this file system allow. It never lets more users read the file. The permissions
 * in `extra` are added. Returns false, having changed nothing, if there is no old file. */
bool mb_copy_access(const char *old_path, int fd, mode_t extra);

#endif
