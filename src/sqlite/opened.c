/* A linked list, since a connection has few virtual tables. SQLite's lock on it guards this too.
 *
 * SQLite does not tell a virtual table when ROLLBACK TO undoes its creation or renaming. So when a
 * key passes to a newer file within a transaction, its entry gets the next version, and that number
 * is also stored in the header of the temp database, where a rollback restores the one before. An
 * entry whose version is above the stored one has been undone. */
#include "opened.h"

#include <stdlib.h>
#include <string.h>

typedef struct opened_entry {
    struct opened_entry *older;
    opened_file *file;
    int version; /* 0 if it hides no older entry, or is committed */
    char key[];
} entry;

opened_file *opened_file_new(size_t path_length)
{
    opened_file *const file = sqlite3_malloc64(sizeof *file + path_length + 1);
    if (file)
        *file = (opened_file){.references = 1};
    return file;
}

void opened_file_release(opened_file *file)
{
    if (!file)
        return;
    file->references--;
    if (file->references == 0) {
        minebase_close(file->handle);
        sqlite3_free(file);
    }
}

opened_file *opened_find(const opened_list *list, const char *key)
{
    for (const entry *e = list->newest; e; e = e->older)
        if (strcmp(e->key, key) == 0)
            return e->file;
    return NULL;
}

static void unlink_entry(entry **link)
{
    entry *const e = *link;
    *link = e->older;
    opened_file_release(e->file);
    sqlite3_free(e);
}

/* A callback of sqlite3_exec. */
static int take_number(void *number, int count, char **values, char **names)
{
    (void)count, (void)names;
    *(int *)number = (int)strtol(values[0], NULL, 10);
    return 0;
}

static int read_version(const opened_list *list, int *version)
{
    return sqlite3_exec(list->db, "PRAGMA temp.application_id", take_number, version, NULL);
}

int opened_drop_undone(opened_list *list)
{
    int stored = 0;
    const int code = list->has_versions ? read_version(list, &stored) : SQLITE_OK;
    for (entry **link = &list->newest; code == SQLITE_OK && *link;) {
        if ((*link)->version != 0 && (*link)->version > stored)
            unlink_entry(link);
        else
            link = &(*link)->older;
    }
    return code;
}

static int store_next_version(opened_list *list, int *version)
{
    const int code = read_version(list, version);
    if (code != SQLITE_OK)
        return code;
    char sql[64];
    *version += 1;
    list->has_versions = true;
    sqlite3_snprintf(sizeof sql, sql, "PRAGMA temp.application_id = %d", *version);
    return sqlite3_exec(list->db, sql, NULL, NULL, NULL);
}

int opened_add(opened_list *list, const char *key, opened_file *file)
{
    int code = opened_drop_undone(list);
    int version = 0;
    if (code == SQLITE_OK && !sqlite3_get_autocommit(list->db) && opened_find(list, key))
        code = store_next_version(list, &version);
    if (code != SQLITE_OK)
        return code;
    const size_t key_bytes = strlen(key) + 1;
    entry *const e = sqlite3_malloc64(sizeof *e + key_bytes);
    if (!e)
        return SQLITE_NOMEM;
    *e = (entry){list->newest, file, version};
    memcpy(e->key, key, key_bytes);
    file->references++;
    list->newest = e;
    return SQLITE_OK;
}

void opened_remove(opened_list *list, const opened_file *file)
{
    for (entry **link = &list->newest; *link;) {
        if ((*link)->file == file)
            unlink_entry(link);
        else
            link = &(*link)->older;
    }
}

void opened_prune(opened_list *list)
{
    list->has_versions = false;
    for (entry *newer = list->newest; newer; newer = newer->older) {
        newer->version = 0;
        for (entry **link = &newer->older; *link;) {
            if (strcmp((*link)->key, newer->key) == 0)
                unlink_entry(link);
            else
                link = &(*link)->older;
        }
    }
}

void opened_list_free(void *list)
{
    opened_list *const all = list;
    while (all->newest)
        unlink_entry(&all->newest);
    sqlite3_free(all);
}
