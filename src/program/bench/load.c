/* Linux counts each processor's time in /proc/stat, in ticks of a hundredth of a second. */
#include "bench/load.h"

#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/times.h>
#include <unistd.h>

#include "base/text.h"
#include "os/clock.h"

#define MIN_SECONDS 0.1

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

/* The time that a virtual machine's host has taken counts as others'. */
static void add_processor(bench_load *ticks, char *line)
{
    enum { IDLE = 3, WAITING, FIELDS = 8 };
    if (strncmp(line, "cpu", 3) != 0 || !is_digit(line[3]) ||
        !may_run_on(strtoul(line + 3, &line, 10)))
        return;
    for (int field = 0; field < FIELDS; field++) {
        const double spent = strtod(line, &line);
        ticks->total += spent;
        ticks->others += field == IDLE || field == WAITING ? 0 : spent;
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
    const bench_load now = bench_load_now();
    const double total = now.total - then.total;
    return now.time - then.time >= MIN_SECONDS && total > 0 ? (now.others - then.others) / total
                                                            : 0;
}
