/* Summaries that one disturbed repeat does not move. */
#ifndef MB_BENCH_STATISTICS_H
#define MB_BENCH_STATISTICS_H

#include <stddef.h>

typedef struct {
    double median;
    double low;
    double high;
} bench_summary;

/* Both sort the values, which are positive. */

/* The median and the quartiles. */
bench_summary bench_summarise(double *values, size_t count);

/* The median, and two of the values that hold the true median 95% of the time. That takes six. */
bench_summary bench_median_interval(double *values, size_t count);

/* The distance between the quartiles, over the median. */
static inline double bench_spread(bench_summary summary)
{
    return (summary.high - summary.low) / summary.median;
}

#endif
