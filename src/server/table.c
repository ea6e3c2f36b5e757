/* A table has a reference count: the server holds the current one, and so does a route at work. */
#include "table.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "log.h"
#include "lookup/lookup.h"
#include "os/clock.h"
#include "signals.h"
#include "table/checksums.h"

struct served_table {
    minebase *handle;
    atomic_int users;
    pthread_mutex_t checking; /* guards what follows */
    double trusted_until;     /* by mb_now */
};

static const char *table_path;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards `current` */
static served_table *current;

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
    **table = (served_table){.handle = handle, .users = 1, .checking = PTHREAD_MUTEX_INITIALIZER};
    return MINEBASE_OK;
}

minebase_status table_open(const char *path, char message[MINEBASE_MAX_MESSAGE])
{
    table_path = path;
    return open_path(&current, message);
}

served_table *table_acquire(void)
{
    pthread_mutex_lock(&lock);
    served_table *const table = current;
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

/* The check and lookups share the reader's mutex, which is an unfair lock, so without the pause a
 * lookup could wait for the whole check. */
static bool yield_and_go_on(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
    return !signals_say_stop();
}

/* A good result is cached for a while, so that checks take only a small share of the time. */
static minebase_status check(served_table *table, mb_error *error)
{
    enum { REST_PER_CHECK = 10 };
    const double start = mb_now();
    if (start < table->trusted_until)
        return MINEBASE_OK;
    MB_TRY(mb_check_checksums(mb_table_file(table->handle), yield_and_go_on, error));
    const double end = mb_now();
    table->trusted_until = end + REST_PER_CHECK * (end - start);
    return MINEBASE_OK;
}

minebase_status table_health(served_table *table)
{
    mb_error error;
    pthread_mutex_lock(&table->checking);
    const minebase_status status = check(table, &error);
    pthread_mutex_unlock(&table->checking);
    if (status != MINEBASE_OK && status != MINEBASE_CANCELLED)
        log_failure(error.message);
    return status;
}

/* Returns the table that it replaces. */
static served_table *make_current(served_table *table)
{
    pthread_mutex_lock(&lock);
    served_table *const old = current;
    current = table;
    pthread_mutex_unlock(&lock);
    char described[2 * MINEBASE_MAX_MESSAGE];
    table_describe(table, described);
    log_line("reloaded %s", described);
    return old;
}

void table_reload(void)
{
    served_table *table = NULL;
    mb_error error;
    if (open_path(&table, error.message) == MINEBASE_OK && check(table, &error) == MINEBASE_OK)
        table = make_current(table);
    else if (!signals_say_stop())
        log_line("not reloaded, so the old table goes on: %s", error.message);
    if (table)
        table_release(table);
}
