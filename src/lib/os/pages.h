/* Zeroed memory straight from the system, on huge pages where it has them. */
#ifndef MB_OS_PAGES_H
#define MB_OS_PAGES_H

#include <stddef.h>

enum { MB_HUGE_PAGE = 2 << 20 };

/* Only the pages that are touched take up memory. NULL if out of memory. */
void *mb_pages_map(size_t size);

/* NULL is ignored. */
void mb_pages_unmap(void *pages, size_t size);

#endif
