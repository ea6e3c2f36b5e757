/* Zeroed memory straight from the system, on huge pages where it has them. */
#ifndef MB_OS_PAGES_H
#define MB_OS_PAGES_H

#include <stddef.h>

enum { MB_HUGE_PAGE = 2 << 20 };

static inline size_t mb_whole_huge_pages(size_t size)
{
    return (size + MB_HUGE_PAGE - 1) / MB_HUGE_PAGE * MB_HUGE_PAGE;
}

/* Only the pages that are touched take up memory, and never more than was asked for. NULL if out of
 * memory. */
void *mb_pages_map(size_t size);

/* NULL is ignored. */
void mb_pages_unmap(void *pages, size_t size);

#endif
