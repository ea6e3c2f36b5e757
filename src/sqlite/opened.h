/* The files that a connection's virtual tables have open.
 *
 * Whenever SQLite reads its schema again, as after VACUUM, ALTER TABLE or a rollback, it
 * disconnects every virtual table and later connects it anew. By then the path may lead to another
 * file, so the connection keeps each file under a key that names the virtual table. */
#ifndef MB_SQLITE_OPENED_H
#define MB_SQLITE_OPENED_H

#include "extension.h"

/* Shared by its virtual table and its keys. */
typedef struct {
    int references;
    minebase *handle; /* NULL until it is needed */
    char path[];
} opened_file;

/* A key may be there several times, and the newest counts, unless it has been rolled back. */
typedef struct {
    sqlite3 *db;
    bool has_versions; /* whether any entry may have one; see opened.c */
    struct opened_entry *newest;
} opened_list;

/* With one reference and room for a path of this length, or NULL if there is no memory. */
opened_file *opened_file_new(size_t path_length);

/* Drops a reference, and closes the file with the last. NULL is ignored. */
void opened_file_release(opened_file *file);

/* Removes the keys whose statements a rollback has undone. Returns SQLite's code. */
int opened_drop_undone(opened_list *list);

/* The newest file under the key, or NULL. */
opened_file *opened_find(const opened_list *list, const char *key);

/* Takes a reference of its own. Returns SQLite's code. */
int opened_add(opened_list *list, const char *key, opened_file *file);

/* Removes the file from under every key. */
void opened_remove(opened_list *list, const opened_file *file);

/* After a commit, leaves each key only its newest file. */
void opened_prune(opened_list *list);

/* Frees a list that came from sqlite3_malloc. */
void opened_list_free(void *list);

#endif
