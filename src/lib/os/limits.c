/* Reads the process's resource limits, and Linux's control groups of version 1 or 2. */
#include "os/limits.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/text.h"
#include "os/files.h"

#define UNKNOWN UINT64_MAX

typedef struct {
    char text[4096];
} file_head;

/* The start of a file, which is empty if the file cannot be read. */
static file_head read_head(const char *folder, const char *name)
{
    file_head start = {""};
    mb_path path;
    const int length = snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    const int fd = length < (int)sizeof path.text ? open(path.text, O_RDONLY | O_CLOEXEC) : -1;
    if (fd >= 0) {
        const ssize_t size = read(fd, start.text, sizeof start.text - 1);
        start.text[MB_MAX(size, 0)] = '\0';
        close(fd);
    }
    return start;
}

/* The number after the label. It is `otherwise` if none follows, as for "max" or "-1". */
static uint64_t number_after(const char *label, const char *text, uint64_t otherwise)
{
    const char *const found = strstr(text, label);
    span rest = span_of(found ? found + strlen(label) : "");
    span_take_run(&rest, " \t");
    return is_digit(rest.text[0]) ? strtoull(rest.text, NULL, 10) : otherwise;
}

static uint64_t number_in(const char *folder, const char *name, uint64_t otherwise)
{
    return number_after("", read_head(folder, name).text, otherwise);
}

/* A group's usage includes its file cache and reclaimable slab, which the kernel frees when memory
 * is needed. In version 1, memory.stat also has the limit of the group's ancestors, even of those
 * that a container hides. */
static uint64_t free_bytes_of(const char *group, bool is_v2)
{
    const file_head stat = read_head(group, "memory.stat");
    const uint64_t own = number_in(group, is_v2 ? "memory.max" : "memory.limit_in_bytes", UNKNOWN);
    const uint64_t other = is_v2 ? number_in(group, "memory.high", UNKNOWN)
                                 : number_after("\nhierarchical_memory_limit", stat.text, UNKNOWN);
    const uint64_t limit = MB_MIN(own, other);
    if (limit > INT64_MAX / 2) /* version 1 has a huge number for none */
        return UNKNOWN;
    const uint64_t used = number_in(group, is_v2 ? "memory.current" : "memory.usage_in_bytes", 0);
    const uint64_t reclaimable =
        number_after(is_v2 ? "\nactive_file" : "\ntotal_active_file", stat.text, 0) +
        number_after(is_v2 ? "\ninactive_file" : "\ntotal_inactive_file", stat.text, 0) +
        number_after("\nslab_reclaimable", stat.text, 0);
    const uint64_t pinned = used - MB_MIN(reclaimable, used);
    return limit - MB_MIN(pinned, limit);
}

/* A quota is the processor time allowed per period, so their ratio is a number of processors. */
static uint64_t processors_of(const char *group, bool is_v2)
{
    const file_head stated = read_head(group, is_v2 ? "cpu.max" : "cpu.cfs_quota_us");
    const uint64_t quota = number_after("", stated.text, 0);
    if (quota == 0)
        return UNKNOWN;
    const uint64_t period =
        is_v2 ? number_after(" ", stated.text, 0) : number_in(group, "cpu.cfs_period_us", 0);
    return period > 0 ? (quota + period - 1) / period : UNKNOWN;
}

/* A line of /proc/self/cgroup is "4:cpu,cpuacct:/path" in version 1, and "0::/path" in version 2.
 * This consumes everything before the path, and says whether the line has the controller. */
static bool take_controllers(span *line, const char *controller)
{
    bool is_named = false;
    span_take_run(line, "0123456789");
    while (!span_take(line, ":/") && span_take_run(line, ":,")) {
        const size_t length = MB_MIN(strcspn(line->text, ":,"), line->length);
        is_named |= span_is_word((span){line->text, length}, controller);
        *line = span_from(*line, length);
    }
    return is_named;
}

/* The smallest limit of the process's group and its ancestors. A container may mount the process's
 * own group as the root of the hierarchy. The longer paths then do not exist, and set no limit. */
static uint64_t min_over_groups(const char *root, const char *controller,
                                uint64_t (*limit_of)(const char *group, bool is_v2))
{
    uint64_t least = UNKNOWN;
    const file_head groups = read_head(root, "proc/self/cgroup");
    for (span lines = span_of(groups.text); lines.length > 0;) {
        span path = span_take_line(&lines);
        const bool is_v2 = span_take(&path, "0::/");
        if (!is_v2 && !take_controllers(&path, controller))
            continue;
        for (int length = (int)path.length; length >= 0; length--) {
            if (length > 0 && length < (int)path.length && path.text[length] != '/')
                continue;
            mb_path group;
            snprintf(group.text, sizeof group.text, "%s/sys/fs/cgroup/%s/%.*s", root,
                     is_v2 ? "." : controller, length, path.text);
            const uint64_t limit = limit_of(group.text, is_v2);
            least = MB_MIN(least, limit);
        }
    }
    return least;
}

uint64_t mb_cgroup_processors(const char *root)
{
    return min_over_groups(root, "cpu", processors_of);
}

uint64_t mb_cgroup_free_bytes(const char *root)
{
    return min_over_groups(root, "memory", free_bytes_of);
}

int mb_processors(void)
{
    long allowed = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0)
        allowed = CPU_COUNT(&set);
#endif
    const uint64_t quota = mb_cgroup_processors("");
    return (int)MB_MIN((uint64_t)MB_MAX(allowed, 1), MB_MIN(quota, MB_MAX_THREADS));
}

/* The bytes left under a resource limit. `label` names the usage in /proc/self/status. */
static uint64_t free_bytes_under(unsigned resource, const char *label)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UNKNOWN;
    const uint64_t used = number_after(label, read_head("", "proc/self/status").text, 0) * 1024;
    return limit.rlim_cur - MB_MIN(used, limit.rlim_cur);
}

uint64_t mb_available_memory(void)
{
    const uint64_t whole = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t in_machine =
        number_after("MemAvailable:", read_head("", "proc/meminfo").text, whole / 1024) * 1024;
    const uint64_t in_groups = mb_cgroup_free_bytes("");
    const uint64_t in_address_space = free_bytes_under(RLIMIT_AS, "VmSize:");
    const uint64_t in_data = free_bytes_under(RLIMIT_DATA, "VmData:");
    return MB_MIN(MB_MIN(in_machine, in_groups), MB_MIN(in_address_space, in_data)) / 10 * 9;
}
