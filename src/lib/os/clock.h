/* Elapsed time. */
#ifndef MB_OS_CLOCK_H
#define MB_OS_CLOCK_H

#include <time.h>

/* Seconds on the monotonic clock. */
static inline double mb_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
