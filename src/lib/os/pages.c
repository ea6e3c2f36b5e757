/* Mapping memory at a multiple of the huge page size. */
#include "os/pages.h"

#include <stdint.h>
#include <sys/mman.h>

static size_t round_up(size_t size)
{
    return (size + MB_HUGE_PAGE - 1) / MB_HUGE_PAGE * MB_HUGE_PAGE;
}

void *mb_pages_map(size_t size)
{
    size = round_up(size);
    char *const wide =
        mmap(NULL, size + MB_HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wide == MAP_FAILED)
        return NULL;
    const size_t before = round_up((uintptr_t)wide) - (uintptr_t)wide;
    char *const pages = wide + before;
    if (before > 0)
        munmap(wide, before);
    munmap(pages + size, MB_HUGE_PAGE - before);
#ifdef MADV_HUGEPAGE
    madvise(pages, size, MADV_HUGEPAGE);
#endif
    return pages;
}

void mb_pages_unmap(void *pages, size_t size)
{
    if (pages)
        munmap(pages, round_up(size));
}
