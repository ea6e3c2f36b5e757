/* The median and the spread. */
#include "bench/statistics.h"

#include <stdlib.h>

static int compare(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

bench_summary bench_summarise(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return (bench_summary){values[count / 2], values[count / 4], values[count - 1 - count / 4]};
}
