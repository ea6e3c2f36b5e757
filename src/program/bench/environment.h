/* The conditions of a measurement: the machine, the build, the load and the file cache. */
#ifndef MB_BENCH_ENVIRONMENT_H
#define MB_BENCH_ENVIRONMENT_H

/* Printable ASCII, with nothing that XML would need escaped. */
typedef struct {
    char machine[256];
    char build[512];
} bench_environment;

bench_environment bench_describe_environment(void);

/* The use of the processors that this process may run on, in seconds since some fixed moment. It is
 * all zero if the system does not say. */
typedef struct {
    double wall_time;
    double total;  /* processor time, idle or not */
    double others; /* neither idle, nor used by this process and the children that it has reaped */
} bench_load;

bench_load bench_load_now(void);

/* The share of the processors that others have used since then, or 0 if that is too little time to
 * tell. */
double bench_load_since(bench_load then);

/* How much of the file is in the page cache: "warm", "partly warm", "cold" or "unknown". The file
 * must not be open in this process, because closing it here would drop SQLite's lock. */
const char *bench_cache_state(const char *path);

#endif
