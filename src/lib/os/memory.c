/* Linux counts its file cache as used memory, except in /proc/meminfo. */
#include "os/memory.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"

/* The number after the label near the start of a file, in bytes. UINT64_MAX if there is none. */
static uint64_t stated_bytes(const char *path, const char *label, uint64_t unit)
{
    char text[512] = {0};
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return UINT64_MAX;
    const char *const found = read(fd, text, sizeof text - 1) > 0 ? strstr(text, label) : NULL;
    close(fd);
    const uint64_t number = found ? strtoull(found + strlen(label), NULL, 10) : 0;
    return number > 0 ? number * unit : UINT64_MAX;
}

uint64_t mb_memory_to_spare(void)
{
    const uint64_t limits[] = {
        stated_bytes("/proc/meminfo", "MemAvailable:", 1024),
        stated_bytes("/sys/fs/cgroup/memory.max", "", 1),
        stated_bytes("/sys/fs/cgroup/memory/memory.limit_in_bytes", "", 1),
    };
    uint64_t least = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < MB_COUNT(limits); i++)
        least = MB_MIN(least, limits[i]);
    return least / 10 * 9;
}
