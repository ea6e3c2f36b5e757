/* The list of temporary names. It only grows, so a signal handler may read it at any moment. */
#include "io/temporary.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct node {
    const struct node *older;
    char name[];
} node;

static const node *_Atomic newest;
static _Atomic pid_t children;

void temporary_set_process_group(pid_t group)
{
    children = group;
}

bool temporary_add(const char *name)
{
    const size_t size = strlen(name) + 1;
    node *const added = malloc(sizeof *added + size);
    if (!added)
        return false;
    added->older = newest;
    memcpy(added->name, name, size);
    newest = added;
    return true;
}

static void remove_name(const char *name)
{
    const int saved_errno = errno;
    if (unlink(name) != 0)
        rmdir(name);
    errno = saved_errno;
}

void temporary_remove_all(void)
{
    const pid_t group = children;
    if (group > 0)
        kill(-group, SIGKILL);
    for (const node *n = newest; n; n = n->older)
        remove_name(n->name);
}

sigset_t temporary_block_signals(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

void temporary_unblock_signals(const sigset_t *before)
{
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

/* Lists a name that has just been created, or removes its file if that fails. */
static bool add_or_remove(const char *name)
{
    if (temporary_add(name))
        return true;
    remove_name(name);
    return false;
}

int temporary_make_file(mb_path *name)
{
    const sigset_t before = temporary_block_signals();
    int fd = mkstemp(name->text);
    if (fd >= 0 && !add_or_remove(name->text)) {
        close(fd);
        fd = -1;
    }
    temporary_unblock_signals(&before);
    return fd;
}

bool temporary_make_folder(mb_path *name)
{
    const sigset_t before = temporary_block_signals();
    const bool is_made = mkdtemp(name->text) && add_or_remove(name->text);
    temporary_unblock_signals(&before);
    return is_made;
}
