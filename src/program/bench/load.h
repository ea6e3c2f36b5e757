/* How much other programs use the processors that this one may run on. */
#ifndef MB_BENCH_LOAD_H
#define MB_BENCH_LOAD_H

/* Seconds since some fixed moment. The last two are processor time, or 0 if the system does not
 * say. */
typedef struct {
    double time; /* by the clock */
    double total;
    double others; /* neither idle, nor used by this process and the children that it has reaped */
} bench_load;

bench_load bench_load_now(void);

/* The share of the processors that others have used since then, or 0 if that is too little time to
 * tell. */
double bench_load_since(bench_load then);

#endif
