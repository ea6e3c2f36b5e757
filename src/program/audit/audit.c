/* Audits a folder: first which files it has, since that is quick, and then what they hold. */
#include "audit/audit.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/files.h"
#include "queries/read_ahead.h"

typedef struct {
    dataset_audit *audit;
    mb_path root; /* with a final slash */
    manifest manifest;
} folder_audit;

/* A link could lead out of the folder, and a pipe could block, so neither is opened. */
static minebase_status check_exists(const folder_audit *f, const char *name, mode_t type,
                                    uint64_t *bytes, mb_error *error)
{
    mb_path path;
    struct stat file;
    MB_TRY(mb_path_join(&path, f->root.text, name, error));
    if (lstat(path.text, &file) != 0)
        return errno == ENOENT ? MB_FAIL(error, MINEBASE_DAMAGED, "%s: it is missing", path.text)
                               : MB_FAIL_ERRNO(error, "cannot read %s", path.text);
    if (S_ISLNK(file.st_mode))
        return MB_FAIL(error, MINEBASE_DAMAGED,
                       "%s: it is a link, which is never followed; cp -RL copies without links",
                       path.text);
    if ((file.st_mode & S_IFMT) != type)
        return MB_FAIL(error, MINEBASE_DAMAGED, "%s: it is not a %s", path.text,
                       type == S_IFDIR ? "folder" : "regular file");
    *bytes = (uint64_t)file.st_size;
    return MINEBASE_OK;
}

/* Hidden files at the top level, such as .git, belong to the user's tools and are allowed. */
static bool is_expected(const manifest *m, const char *folder, const char *name)
{
    if (folder[0] == '\0')
        return name[0] == '.' || strcmp(name, FOLDER_CARD) == 0 ||
               strcmp(name, FOLDER_MANIFEST) == 0 || strcmp(name, FOLDER_DATA) == 0;
    const uint32_t number = (uint32_t)strtoul(name + strcspn(name, "0123456789"), NULL, 10);
    for (minebase_split split = 0; split < MINEBASE_SPLIT_ALL; split++) {
        const data_file file = {.split = split, .number = number, .files = m->files_of[split]};
        if (number < file.files && strcmp(data_file_path(&file).text + strlen(folder), name) == 0)
            return true;
    }
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static minebase_status find_additions(const folder_audit *f, const char *folder, mb_error *error)
{
    mb_path path;
    MB_TRY(mb_path_join(&path, f->root.text, folder, error));
    struct dirent **entries = NULL;
    const int count = scandir(path.text, &entries, NULL, alphasort);
    minebase_status status =
        count < 0 ? MB_FAIL_ERRNO(error, "cannot read %s", path.text) : MINEBASE_OK;
    for (int i = 0; i < count; i++) {
        const char *const name = entries[i]->d_name;
        if (status == MINEBASE_OK && !is_expected(&f->manifest, folder, name))
            status =
                AUDIT_FAULT(f->audit, error, "%s%s: it was added; the manifest does not list it",
                            path.text, name);
        free(entries[i]);
    }
    free((void *)entries);
    return status;
}

static minebase_status check_content(const folder_audit *f, const data_file *file, mb_error *error)
{
    mb_path path;
    file_summary found;
    record_rules rules = f->manifest.rules;
    rules.split = file->split;
    MB_TRY(mb_path_join(&path, f->root.text, data_file_path(file).text, error));
    MB_TRY(audit_records(f->audit, path.text, &rules, &found, error));
    if (!found.reached_end)
        return MINEBASE_OK;
    if (found.records != file->items)
        return AUDIT_FAULT(f->audit, error, "%s: items: it has %s, but the manifest says %s",
                           path.text, mb_grouped(found.records).text, mb_grouped(file->items).text);
    if (!found.is_gzip)
        return AUDIT_FAULT(f->audit, error, "%s: it is not gzip", path.text);
    if (found.crc32 != file->crc32)
        return AUDIT_FAULT(f->audit, error, "%s: crc32: its content is not the manifest's",
                           path.text);
    return MINEBASE_OK;
}

static minebase_status check_files(const folder_audit *f, mb_error *error)
{
    const manifest *const m = &f->manifest;
    uint64_t bytes = 0;
    MB_TRY(audit_report(f->audit, check_exists(f, FOLDER_CARD, S_IFREG, &bytes, error), error));
    MB_TRY(find_additions(f, "", error));
    MB_TRY(find_additions(f, FOLDER_DATA "/", error));
    for (const data_file *file = m->files; file < m->files + m->count; file++) {
        bytes = 0;
        MB_TRY(audit_report(
            f->audit, check_exists(f, data_file_path(file).text, S_IFREG, &bytes, error), error));
        f->audit->bytes += bytes;
    }
    for (const data_file *file = m->files; file < m->files + m->count; file++) {
        if (check_exists(f, data_file_path(file).text, S_IFREG, &bytes, error) != MINEBASE_OK)
            continue; /* the first pass has reported it */
        MB_TRY(check_content(f, file, error));
        f->audit->bytes_done += bytes;
    }
    return MINEBASE_OK;
}

/* Reads the manifest and finds the data folder. Without those, nothing else can be checked. */
static minebase_status open_folder(folder_audit *f, mb_error *error)
{
    mb_path path;
    uint64_t bytes = 0;
    mb_error ignored;
    MB_TRY(mb_path_join(&path, f->root.text, FOLDER_MANIFEST, error));
    if (access(path.text, F_OK) != 0 && errno == ENOENT &&
        check_exists(f, FOLDER_DATA, S_IFDIR, &bytes, &ignored) != MINEBASE_OK)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "%s is not a dataset's folder: it has no " FOLDER_MANIFEST, f->root.text);
    MB_TRY(check_exists(f, FOLDER_MANIFEST, S_IFREG, &bytes, error));
    MB_TRY(manifest_read(&f->manifest, path.text, error));
    return check_exists(f, FOLDER_DATA, S_IFDIR, &bytes, error);
}

static minebase_status audit_folder(dataset_audit *audit, const char *path, mb_error *error)
{
    folder_audit f = {.audit = audit};
    MB_TRY(mb_path_join(&f.root, path, path[strlen(path) - 1] == '/' ? "" : "/", error));
    const minebase_status opened = open_folder(&f, error);
    const minebase_status status =
        opened == MINEBASE_OK ? check_files(&f, error) : audit_report(audit, opened, error);
    free(f.manifest.files);
    return status;
}

static minebase_status audit_path(dataset_audit *audit, const char *path, mb_error *error)
{
    struct stat file;
    const bool exists = strcmp(path, "-") != 0 && stat(path, &file) == 0;
    if (exists && S_ISDIR(file.st_mode))
        return audit_folder(audit, path, error);
    audit->bytes = exists ? (uint64_t)file.st_size : 0;
    file_summary found;
    return audit_records(audit, path, &(record_rules){.split = MINEBASE_SPLIT_ALL}, &found, error);
}

minebase_status audit_dataset(dataset_audit *audit, const char *path, mb_error *error)
{
    audit->checkers = calloc(READ_AHEAD_SLICES, sizeof *audit->checkers);
    if (!audit->checkers)
        return MB_FAIL_MEMORY(error);
    const minebase_status status = audit_path(audit, path, error);
    for (size_t i = 0; i < READ_AHEAD_SLICES; i++)
        label_checker_free(&audit->checkers[i]);
    free(audit->checkers);
    return status == MINEBASE_OK && audit->faults > 0 ? MINEBASE_DAMAGED : status;
}
