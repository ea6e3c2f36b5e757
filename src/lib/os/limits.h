/* The processors and memory that this process may use, within its control groups and ulimit. */
#ifndef MB_OS_LIMITS_H
#define MB_OS_LIMITS_H

#include <stdint.h>

enum { MB_MAX_THREADS = 1024 };

int mb_processors(void);

/* Nine tenths of the memory that is free. */
uint64_t mb_available_memory(void);

/* The tightest limits among the process's control groups and their ancestors, or UINT64_MAX.
 * `root` is the folder that has proc and sys; it is "" except in tests. */
uint64_t mb_cgroup_processors(const char *root);
uint64_t mb_cgroup_free_bytes(const char *root);

#endif
