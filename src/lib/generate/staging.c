/* Locking, discarding and publishing the partial file. */
#include "generate/staging.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/humanize.h"
#include "os/access.h"

static minebase_status explain_failed_lock(const mb_staging *staging, mb_error *error)
{
    if (errno == EWOULDBLOCK)
        return MB_FAIL(error, MINEBASE_BUSY, "another generator is building %s",
                       staging->target.text);
    if (!mb_errno_says_no_locks())
        return MB_FAIL_ERRNO(error, "cannot lock %s", staging->lock.text);
    unlink(staging->lock.text);
    return MB_FAIL(error, MINEBASE_IO_ERROR,
                   "cannot generate %s: its file system has no locks to keep a second generator "
                   "out; generate it on another, and move it here",
                   staging->target.text);
}

/* The lock has a file of its own: a damaged partial file cannot be locked through SQLite, and a
 * lock on the partial file would follow it through the rename onto the live table. */
static minebase_status take_lock(mb_staging *staging, mb_error *error)
{
    for (;;) {
        const int fd = open(staging->lock.text, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (fd < 0)
            return MB_FAIL_ERRNO(error, "cannot create files beside %s", staging->target.text);
        if (flock(fd, LOCK_EX | LOCK_NB) != 0) {
            const minebase_status status = explain_failed_lock(staging, error);
            close(fd);
            return status;
        }
        /* The last holder may have removed the file between our open and our lock. */
        if (mb_is_file_of_descriptor(staging->lock.text, fd)) {
            staging->lock_fd = fd;
            return MINEBASE_OK;
        }
        close(fd);
    }
}

minebase_status mb_staging_begin(mb_staging *staging, const char *target, mb_error *error)
{
    MB_TRY(mb_path_resolve(&staging->target, target, error));
    MB_TRY(mb_path_join(&staging->partial, staging->target.text, MB_PARTIAL, error));
    MB_TRY(mb_path_join(&staging->lock, staging->partial.text, "-lock", error));
    return take_lock(staging, error);
}

void mb_staging_end(mb_staging *staging)
{
    unlink(staging->lock.text);
    close(staging->lock_fd);
}

minebase_status mb_staging_check_space(const mb_staging *staging, uint64_t bytes, mb_error *error)
{
    struct statvfs disk;
    if (fstatvfs(staging->lock_fd, &disk) != 0 || disk.f_blocks == 0)
        return MINEBASE_OK; /* unknown; a write that fails will say */
    uint64_t room = (uint64_t)disk.f_bavail * disk.f_frsize;
    struct stat partial;
    if (stat(staging->partial.text, &partial) == 0)
        room += (uint64_t)partial.st_size;
    if (room >= bytes)
        return MINEBASE_OK;
    return MB_FAIL(error, MINEBASE_NO_SPACE,
                   "%s needs about %s, but its disk has space for only %s", staging->target.text,
                   mb_bytes(bytes).text, mb_bytes(room).text);
}

static minebase_status remove_file(const char *path, const char *suffix, mb_error *error)
{
    mb_path name;
    MB_TRY(mb_path_join(&name, path, suffix, error));
    if (unlink(name.text) != 0 && errno != ENOENT)
        return MB_FAIL_ERRNO(error, "cannot remove %s", name.text);
    return MINEBASE_OK;
}

/* SQLite would apply a stale journal to whichever file next takes the name. */
static minebase_status remove_journals(const char *path, mb_error *error)
{
    MB_TRY(remove_file(path, "-journal", error));
    MB_TRY(remove_file(path, "-wal", error));
    return remove_file(path, "-shm", error);
}

minebase_status mb_staging_discard(const mb_staging *staging, mb_error *error)
{
    MB_TRY(remove_file(staging->partial.text, "", error));
    return remove_journals(staging->partial.text, error);
}

/* Opens the partial file with these flags, and gives it the owner and permissions of any target,
 * plus `extra`. If there is a target, a new partial file is private until then. */
static minebase_status copy_access(const mb_staging *staging, int flags, mode_t extra,
                                   mb_error *error)
{
    const bool replaces = access(staging->target.text, F_OK) == 0;
    const int fd = open(staging->partial.text, flags | O_RDONLY | O_CLOEXEC | O_NOFOLLOW,
                        replaces ? 0600 : 0644);
    if (fd < 0)
        return MB_FAIL_ERRNO(error, "cannot open %s", staging->partial.text);
    mb_copy_access(staging->target.text, fd, extra);
    close(fd);
    return MINEBASE_OK;
}

minebase_status mb_staging_create(const mb_staging *staging, mb_error *error)
{
    MB_TRY(mb_staging_discard(staging, error));
    return copy_access(staging, O_CREAT | O_EXCL, S_IRUSR | S_IWUSR, error);
}

minebase_status mb_staging_publish(const mb_staging *staging, mb_error *error)
{
    MB_TRY(copy_access(staging, 0, 0, error));
    MB_TRY(remove_journals(staging->partial.text, error));
    MB_TRY(remove_journals(staging->target.text, error));
    return mb_replace_file(staging->partial.text, staging->target.text, error);
}
