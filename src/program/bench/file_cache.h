/* Whether reading a file would touch the disk. */
#ifndef MB_BENCH_FILE_CACHE_H
#define MB_BENCH_FILE_CACHE_H

/* The share of its pages that the system has in memory, or -1 if it will not say. The file must not
 * be open in this process, because closing it here would drop SQLite's lock. */
double bench_cached_share(const char *path);

/* "warm", "cold", "partly warm" or "unknown" */
const char *bench_cache_name(double share);

#endif
