/* The three workloads. */
#include "bench/workload.h"

#include "base/random.h"

enum { HOT_SHAPES = 4 };

/* Every case of the table is equally likely, so large shapes come up more often. */
static mb_case any_case(mb_shape largest, mb_random *random)
{
    mb_case c;
    do {
        c.rows = 1 + mb_random_below(random, largest.rows);
        c.cols = 1 + mb_random_below(random, largest.cols);
        c.mines = mb_random_below(random, largest.rows * largest.cols);
    } while (!mb_case_is_valid(c));
    return c;
}

mb_case bench_next_case(mb_case c, mb_shape largest)
{
    if (c.mines + 1 < c.rows * c.cols)
        return (mb_case){c.rows, c.cols, c.mines + 1};
    if (c.cols < largest.cols)
        return (mb_case){c.rows, c.cols + 1, 0};
    return (mb_case){c.rows % largest.rows + 1, 1, 0};
}

void bench_make_queries(bench_workload workload, mb_shape largest, uint64_t seed,
                        bench_query *queries, size_t count)
{
    mb_random random = mb_random_stream(seed, workload);
    mb_case hot[HOT_SHAPES];
    for (int i = 0; i < HOT_SHAPES; i++)
        hot[i] = any_case(largest, &random);

    mb_case c = hot[0]; /* a run in order starts at a random case, not among the tiny boards */
    for (size_t i = 0; i < count; i++) {
        if (workload == WORKLOAD_UNIFORM) {
            c = any_case(largest, &random);
        } else if (workload == WORKLOAD_HOT) {
            c = hot[mb_random_below(&random, HOT_SHAPES)];
            c.mines = mb_random_below(&random, c.rows * c.cols);
        } else {
            c = bench_next_case(c, largest);
        }
        queries[i] = (bench_query){(uint8_t)c.rows, (uint8_t)c.cols, (uint16_t)c.mines};
    }
}
