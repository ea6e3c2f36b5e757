/* Publishes a folder. A new one is renamed into place. An existing empty one may be a mount point
 * or someone's working directory, so it stays, and the contents are moved into it. */
#include "folder/draft.h"

#include <dirent.h>

#include "folder/contents.h"
#include "io/temporary.h"

static minebase_status check_target(folder_draft *draft, mb_error *error)
{
    const char *const name = draft->target.text;
    DIR *const folder = opendir(name);
    draft->exists = folder != NULL;
    if (!folder)
        return errno == ENOENT ? MINEBASE_OK : MB_FAIL_ERRNO(error, "cannot write into %s", name);
    minebase_status status = MINEBASE_OK;
    for (const struct dirent *entry; status == MINEBASE_OK && (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            status = MB_FAIL(error, MINEBASE_INVALID_INPUT,
                             "%s already holds files, such as %s; name a new or empty folder", name,
                             entry->d_name);
    closedir(folder);
    return status;
}

minebase_status draft_add(const folder_draft *draft, const char *name, mb_path *path,
                          mb_error *error)
{
    MB_TRY(mb_path_join(path, draft->root.text, name, error));
    return temporary_add(path->text) ? MINEBASE_OK : MB_FAIL_MEMORY(error);
}

static minebase_status add_folder(const folder_draft *draft, const char *name, mb_error *error)
{
    mb_path path;
    MB_TRY(draft_add(draft, name, &path, error));
    if (mkdir(path.text, 0777) != 0)
        return MB_FAIL_ERRNO(error, "cannot make %s", draft->target.text);
    return MINEBASE_OK;
}

/* The temporary folder is private. The root within it has the usual permissions. */
static minebase_status make_draft(folder_draft *draft, const char *target, mb_error *error)
{
    mb_path name;
    MB_TRY(mb_path_join(&name, target, "", error));
    for (size_t end = strlen(name.text); end > 1 && name.text[end - 1] == '/'; end--)
        name.text[end - 1] = '\0';
    MB_TRY(mb_path_resolve(&draft->target, name.text, error));
    MB_TRY(check_target(draft, error));
    MB_TRY(mb_path_join(&name, draft->target.text,
                        draft->exists ? "/.unfinished-minebase-XXXXXX" : ".tmp-XXXXXX", error));
    if (!temporary_make_folder(&name))
        return MB_FAIL_ERRNO(error, "cannot make %s", draft->target.text);
    MB_TRY(mb_path_join(&draft->root, name.text, "/draft/", error));
    MB_TRY(add_folder(draft, "", error));
    return add_folder(draft, FOLDER_DATA, error);
}

minebase_status draft_open(folder_draft *draft, const char *target, mb_error *error)
{
    const minebase_status status = make_draft(draft, target, error);
    if (status != MINEBASE_OK)
        temporary_remove_all();
    return status;
}

/* The data goes first, since that fails if another run has filled the folder meanwhile. */
static minebase_status move_contents(const folder_draft *draft, mb_error *error)
{
    static const char *const names[] = {"/" FOLDER_DATA, "/" FOLDER_CARD, "/" FOLDER_MANIFEST};
    for (size_t i = 0; i < MB_COUNT(names); i++) {
        mb_path from;
        mb_path to;
        MB_TRY(mb_path_join(&from, draft->root.text, names[i], error));
        MB_TRY(mb_path_join(&to, draft->target.text, names[i], error));
        MB_TRY(mb_replace_file(from.text, to.text, error));
    }
    return MINEBASE_OK;
}

minebase_status draft_close(const folder_draft *draft, minebase_status status, mb_error *error)
{
    const sigset_t before = temporary_block_signals();
    if (status == MINEBASE_OK)
        status = draft->exists ? move_contents(draft, error)
                               : mb_replace_file(draft->root.text, draft->target.text, error);
    temporary_remove_all();
    temporary_unblock_signals(&before);
    return status;
}
