/* How much memory a long job may take. */
#ifndef MB_OS_MEMORY_H
#define MB_OS_MEMORY_H

#include <stdint.h>

/* Most of what the machine has free, within a container's limit. */
uint64_t mb_memory_to_spare(void);

#endif
