/* Summaries of timings that are robust against outliers. */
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
bench_summary bench_quartiles(double *values, size_t count);

/* The median and its 95% confidence interval. With under six values, the confidence is lower. */
bench_summary bench_median_interval(double *values, size_t count);

/* The distance between the quartiles, over the median. */
static inline double bench_spread(bench_summary summary)
{
    return (summary.high - summary.low) / summary.median;
}

#endif
