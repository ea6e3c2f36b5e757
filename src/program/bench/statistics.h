/* Summaries that one disturbed repeat does not move. */
#ifndef MB_BENCH_STATISTICS_H
#define MB_BENCH_STATISTICS_H

#include <stddef.h>

typedef struct {
    double median;
    double low; /* the quartiles */
    double high;
} bench_summary;

/* Of an odd number of positive values, which it sorts. */
bench_summary bench_summarise(double *values, size_t count);

/* The distance between the quartiles, over the median. */
static inline double bench_spread(bench_summary summary)
{
    return (summary.high - summary.low) / summary.median;
}

#endif
