/* Asks the system about the machine. Most answers come from Linux's /proc. */
#include "bench/environment.h"

#include <fcntl.h>
#include <sched.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/error.h"
#include "base/humanize.h"
#include "os/clock.h"
#include "os/parallel.h"

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

static void find_processor(char name[100])
{
    FILE *const file = fopen("/proc/cpuinfo", "r");
    char line[256];
    while (file && fgets(line, sizeof line, file) &&
           sscanf(line, "model name : %99[^\n]", name) != 1)
        continue;
    if (file)
        fclose(file);
}

/* Makes the text safe for both a terminal and SVG. */
static void make_plain(char *text, size_t size)
{
    snprintf(text, size, "%.*s", (int)size - 1, mb_printable_of(text).text);
    for (char *mark = strpbrk(text, "<>&"); mark; mark = strpbrk(mark, "<>&"))
        *mark = ' ';
}

bench_environment bench_describe_environment(void)
{
    char processor[100] = "unknown processor";
    struct utsname system = {0};
    find_processor(processor);
    uname(&system);

    bench_environment environment;
    snprintf(environment.machine, sizeof environment.machine, "%s, %.24s, %.32s %.32s", processor,
             mb_counted((uint64_t)mb_processors(), "processor").text, system.sysname,
             system.machine);
    snprintf(environment.build, sizeof environment.build,
             "minebase %s, %s, %.300s, %s player, SQLite %s", minebase_version(), COMPILER,
             BUILD_FLAGS, MB_BEST_ISA == MB_ISA_AVX2 ? "AVX2" : "portable", sqlite3_libversion());
    make_plain(environment.machine, sizeof environment.machine);
    make_plain(environment.build, sizeof environment.build);
    return environment;
}

static bool may_run_on(unsigned long processor)
{
#ifdef CPU_ISSET
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_ISSET(processor, &allowed);
#else
    (void)processor;
    return true;
#endif
}

/* Adds a processor's line of /proc/stat, which counts in clock ticks. Steal time, which a virtual
 * machine's host has taken, counts as others'. */
static void add_processor(bench_load *ticks, char *line)
{
    enum { IDLE = 3, IOWAIT, FIELDS = 8 };
    if (strncmp(line, "cpu", 3) != 0 || !is_digit(line[3]) ||
        !may_run_on(strtoul(line + 3, &line, 10)))
        return;
    for (int field = 0; field < FIELDS; field++) {
        const double spent = strtod(line, &line);
        ticks->total += spent;
        ticks->others += field == IDLE || field == IOWAIT ? 0 : spent;
    }
}

bench_load bench_load_now(void)
{
    bench_load ticks = {0};
    FILE *const file = fopen("/proc/stat", "re");
    if (!file)
        return ticks;
    for (char line[256]; fgets(line, sizeof line, file);)
        add_processor(&ticks, line);
    fclose(file);
    struct tms own;
    times(&own);
    ticks.others -= (double)(own.tms_utime + own.tms_stime + own.tms_cutime + own.tms_cstime);
    const double per_second = (double)sysconf(_SC_CLK_TCK);
    return (bench_load){mb_now(), ticks.total / per_second, ticks.others / per_second};
}

double bench_load_since(bench_load then)
{
    const double min_seconds = 0.1;
    const bench_load now = bench_load_now();
    const double total = now.total - then.total;
    if (now.wall_time - then.wall_time < min_seconds || total <= 0)
        return 0;
    return (now.others - then.others) / total;
}

static const char *state_of_pages(void *mapped, size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t pages = (bytes + page - 1) / page;
    unsigned char *const flags = malloc(pages);
    const bool is_known = flags && mincore(mapped, bytes, (void *)flags) == 0;
    size_t resident = 0;
    for (size_t i = 0; is_known && i < pages; i++)
        resident += flags[i] & 1U;
    free(flags);
    const double share = (double)resident / (double)pages;
    return !is_known ? "unknown" : share <= 0.1 ? "cold" : share < 0.9 ? "partly warm" : "warm";
}

/* It maps the file without touching it, and asks which pages are resident. */
const char *bench_cache_state(const char *path)
{
    /* For a file that we neither own nor may write, Linux calls every page resident. */
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) ||
        (file.st_uid != geteuid() && access(path, W_OK) != 0))
        return "unknown";
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return "unknown";
    const size_t bytes = (size_t)file.st_size;
    void *const mapped = mmap(NULL, bytes, PROT_READ, MAP_SHARED, fd, 0);
    close(fd);
    if (mapped == MAP_FAILED)
        return "unknown";
    const char *const state = state_of_pages(mapped, bytes);
    munmap(mapped, bytes);
    return state;
}
