/* A table is counted: the server is one user of the present one, and each request at work another.
 */
#include "table.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "log.h"
#include "lookup/lookup.h"
#include "os/files.h"
#include "signals.h"
#include "table/checksums.h"

struct served_table {
    minebase *handle;
    atomic_int users;
    atomic_bool is_suspect;

    pthread_mutex_t checking; /* guards what follows */
    minebase_status health;
    struct stat file; /* as it was checked */
};

static const char *table_path;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards `present` */
static served_table *present;

static minebase_status open_path(served_table **table, char message[MINEBASE_MAX_MESSAGE])
{
    minebase *handle = NULL;
    MB_TRY(minebase_open_explained(table_path, &handle, message, MINEBASE_MAX_MESSAGE));
    *table = malloc(sizeof **table);
    if (!*table) {
        minebase_close(handle);
        snprintf(message, MINEBASE_MAX_MESSAGE, "%s", minebase_strerror(MINEBASE_NO_MEMORY));
        return MINEBASE_NO_MEMORY;
    }
    **table = (served_table){.handle = handle,
                             .users = 1,
                             .is_suspect = true,
                             .checking = PTHREAD_MUTEX_INITIALIZER,
                             .file = mb_table_file(handle)->db.as_opened};
    return MINEBASE_OK;
}

minebase_status table_open(const char *path, char message[MINEBASE_MAX_MESSAGE])
{
    table_path = path;
    return open_path(&present, message);
}

void table_close(void)
{
    table_release(present);
}

served_table *table_acquire(void)
{
    pthread_mutex_lock(&lock);
    served_table *const table = present;
    table->users++;
    pthread_mutex_unlock(&lock);
    return table;
}

void table_release(served_table *table)
{
    if (atomic_fetch_sub(&table->users, 1) > 1)
        return;
    minebase_close(table->handle);
    pthread_mutex_destroy(&table->checking);
    free(table);
}

minebase *table_handle(const served_table *table)
{
    return table->handle;
}

void table_describe(const served_table *table, char text[2 * MINEBASE_MAX_MESSAGE])
{
    snprintf(text, 2 * MINEBASE_MAX_MESSAGE, "%s, up to %dx%d", mb_printable_of(table_path).text,
             minebase_max_rows(table->handle), minebase_max_cols(table->handle));
}

/* A mutex is not fair, so without the pause a lookup could wait for the whole check. */
static bool should_go_on(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
    return !signals_say_stop();
}

static minebase_status check(served_table *table, mb_error *error)
{
    table->is_suspect = false;
    table->health = mb_check_checksums(mb_table_file(table->handle), should_go_on, error);
    return table->health;
}

/* Damage lasts until the file changes, but a failure of the system may pass. */
minebase_status table_health(served_table *table)
{
    pthread_mutex_lock(&table->checking);
    const bool has_changed = mb_was_overwritten(table_path, &table->file);
    const bool is_damaged = table->health == MINEBASE_DAMAGED || table->health == MINEBASE_BUSY;
    if (has_changed)
        stat(table_path, &table->file);
    if (has_changed || (!is_damaged && (table->is_suspect || table->health != MINEBASE_OK))) {
        mb_error error;
        if (check(table, &error) != MINEBASE_OK && table->health != MINEBASE_CANCELLED)
            log_failure(error.message);
    }
    const minebase_status health = table->health;
    pthread_mutex_unlock(&table->checking);
    return health;
}

void table_suspect(served_table *table)
{
    table->is_suspect = true;
}

void table_reload(void)
{
    served_table *table = NULL;
    mb_error error;
    if (open_path(&table, error.message) == MINEBASE_OK && check(table, &error) == MINEBASE_OK) {
        char described[2 * MINEBASE_MAX_MESSAGE];
        table_describe(table, described);
        pthread_mutex_lock(&lock);
        served_table *const old = present;
        present = table;
        pthread_mutex_unlock(&lock);
        table = old;
        log_line("reloaded %s", described);
    } else {
        log_line("not reloaded, so the old table goes on: %s", error.message);
    }
    if (table)
        table_release(table);
}
