/* Tasks that need no order and cannot fail, spread over threads. */
#ifndef MB_OS_PARALLEL_H
#define MB_OS_PARALLEL_H

#include <stddef.h>

enum { MB_MAX_THREADS = 1024 };

/* The processors that this process may use. */
int mb_processors(void);

/* Runs tasks 0 to count - 1, starting them in that order, on at most this many threads, the
 * caller's included. If the system refuses a thread, the others do its share. */
void mb_parallel_run(void (*task)(void *context, size_t number), void *context, size_t count,
                     int threads);

#endif
