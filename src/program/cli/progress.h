/* A progress bar on standard error, drawn only on a terminal and without --quiet. */
#ifndef MB_CLI_PROGRESS_H
#define MB_CLI_PROGRESS_H

#include "cli/options.h"

typedef struct {
    const char *unit; /* what the first phase counts, or NULL to show no rate */
    bool may_warn;    /* that a count will take long; it warns only once */
    bool enabled;
    bool started;
    uint64_t first; /* `done` at the start of this phase */
    uint64_t last;  /* `done` at the last update */
    double start;
    double last_drawn;
} progress_bar;

progress_bar progress_new(const arguments *args, const char *unit);

/* A minebase_progress whose context is the bar. It never cancels. A new phase starts whenever
 * `done` goes down. */
bool progress_update(void *bar, uint64_t done, uint64_t total);

/* The same for counting, whose progress is in estimated nanoseconds. If the total is over a minute,
 * it first prints a warning, even off a terminal. A total of cases is too small to cause that. */
bool progress_of_counting(void *bar, uint64_t done, uint64_t total);

/* Clears the line, so that something else can be printed. */
void progress_erase(const progress_bar *bar);

#endif
