/* The median, with the spread of the values or with its own interval. */
#include "bench/statistics.h"

#include <math.h>
#include <stdlib.h>

static int compare(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static bench_summary trimmed(double *values, size_t count, size_t outside)
{
    qsort(values, count, sizeof *values, compare);
    return (bench_summary){values[count / 2], values[outside], values[count - 1 - outside]};
}

bench_summary bench_quartiles(double *values, size_t count)
{
    return trimmed(values, count, count / 4);
}

/* The number of values below the true median is binomial; this is its normal approximation. */
bench_summary bench_median_interval(double *values, size_t count)
{
    const double outside = ((double)count - 1 - 1.96 * sqrt((double)count)) / 2;
    return trimmed(values, count, outside > 0 ? (size_t)outside : 0);
}
