/* Each step may fail, since only root can change a file's owner, and not every file system has
 * owners or permissions. The file then keeps the private permissions that it was created with. */
#include "os/access.h"

#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

/* If a file has an ACL, its group permissions are the ACL's mask. Copied without the ACL, they
 * would grant the owning group all that the mask allows. */
static void copy_acl(const char *old_path, int fd)
{
#ifdef __linux__
    static const char name[] = "system.posix_acl_access";
    char list[4096];
    const ssize_t size = getxattr(old_path, name, list, sizeof list);
    if (size > 0)
        fsetxattr(fd, name, list, (size_t)size, 0);
    else
        fremovexattr(fd, name); /* the folder's default may have given it one */
#else
    (void)old_path, (void)fd;
#endif
}

static mode_t with_group_at_most_others(mode_t mode)
{
    return mode & (~(mode_t)S_IRWXG | (mode & S_IRWXO) << 3);
}

bool mb_copy_access(const char *old_path, int fd, mode_t extra)
{
    struct stat old;
    if (stat(old_path, &old) != 0)
        return false;
    mode_t mode = (old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)) | extra;
    if (fchown(fd, old.st_uid, old.st_gid) == 0 || fchown(fd, (uid_t)-1, old.st_gid) == 0)
        copy_acl(old_path, fd);
    else /* the group could not be kept */
        mode = with_group_at_most_others(mode);
    fchmod(fd, mode);
    return true;
}
