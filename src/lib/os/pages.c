/* Maps one huge page too many and unmaps both ends, so that the memory is aligned to a huge page.
 * Any remainder at its end gets small pages. */
#include "os/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

void *mb_pages_map(size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size = (size + page - 1) / page * page;
    char *const wide =
        mmap(NULL, size + MB_HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wide == MAP_FAILED)
        return NULL;
    const size_t before = mb_whole_huge_pages((uintptr_t)wide) - (uintptr_t)wide;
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
        munmap(pages, size);
}
