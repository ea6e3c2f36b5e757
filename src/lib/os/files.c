/* File names, comparing files, and replacing a file atomically. */
#include "os/files.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

minebase_status mb_path_join(mb_path *path, const char *start, const char *end, mb_error *error)
{
    if ((size_t)snprintf(path->text, sizeof path->text, "%s%s", start, end) < sizeof path->text)
        return MINEBASE_OK;
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "cannot use %s%s: the name is too long", start,
                   end);
}

mb_path mb_folder_of(const char *name)
{
    const char *const slash = strrchr(name, '/');
    mb_path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s", slash ? (int)(slash - name + 1) : 0, name);
    return folder;
}

minebase_status mb_path_resolve(mb_path *path, const char *name, mb_error *error)
{
    if (name[0] == '\0')
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the file name is empty");
    MB_TRY(mb_path_join(path, name, "", error));
    for (int links = 0; links < MAX_LINKS; links++) {
        mb_path link = {{0}};
        if (readlink(path->text, link.text, sizeof link.text - 1) < 0)
            return MINEBASE_OK;
        const mb_path folder = mb_folder_of(link.text[0] == '/' ? "" : path->text);
        MB_TRY(mb_path_join(path, folder.text, link.text, error));
    }
    errno = ELOOP;
    return MB_FAIL_ERRNO(error, "cannot follow %s", name);
}

static bool refers_to(const char *name, const struct stat *file, struct stat *found)
{
    return stat(name, found) == 0 && found->st_dev == file->st_dev && found->st_ino == file->st_ino;
}

bool mb_is_file_of_descriptor(const char *name, int fd)
{
    struct stat file;
    return fstat(fd, &file) == 0 && refers_to(name, &file, &(struct stat){0});
}

bool mb_is_same_file(const char *name, const char *other)
{
    struct stat file;
    return stat(other, &file) == 0 && refers_to(name, &file, &(struct stat){0});
}

static bool have_same_size_and_time(const struct stat *a, const struct stat *b)
{
    return a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
           a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

bool mb_was_overwritten(const char *name, const struct stat *then)
{
    struct stat now;
    return refers_to(name, then, &now) && !have_same_size_and_time(&now, then);
}

bool mb_is_unchanged(const char *name, const struct stat *then)
{
    struct stat now;
    return refers_to(name, then, &now) && have_same_size_and_time(&now, then);
}

minebase_status mb_replace_file(const char *fresh, const char *target, mb_error *error)
{
    if (rename(fresh, target) != 0)
        return MB_FAIL_ERRNO(error, "cannot rename %s to %s", fresh, target);

    /* Not every folder can be synced. A power cut then leaves one file or the other, whole. */
    const mb_path folder = mb_folder_of(target);
    const int fd = open(folder.text[0] != '\0' ? folder.text : ".", O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    return MINEBASE_OK;
}
