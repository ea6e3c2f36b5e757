/* A program for `make bench` alone. Given a table with counts up to a width of 12, it prints the
 * median nanoseconds of a warm lookup of a count, and then of computing 12 12 22. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "bench/bench.h"
#include "os/clock.h"

enum { QUERIES = 1000 * 1000, WIDTH = 12, MINES = 22, ROUNDS = 7 };

static void draw_cases(const minebase *table, mb_case *cases)
{
    mb_random random = {1};
    for (size_t i = 0; i < QUERIES;) {
        const mb_case c = {1 + mb_random_below(&random, minebase_max_rows(table)),
                           1 + mb_random_below(&random, minebase_max_cols(table)),
                           mb_random_below(&random, WIDTH * MINEBASE_MAX_SIDE)};
        if (mb_case_is_valid(c) && mb_width_of(c) <= WIDTH)
            cases[i++] = c;
    }
}

/* The two alternate, and the first round is a warm-up. */
static minebase_status measure(minebase *table)
{
    static mb_case cases[QUERIES];
    double looked_up[1 + ROUNDS];
    double computed[1 + ROUNDS];
    char wins[2][MINEBASE_MAX_COUNT_TEXT];
    draw_cases(table, cases);
    for (int round = 0; round <= ROUNDS; round++) {
        const double start = mb_now();
        for (size_t i = 0; i < QUERIES; i++)
            MB_TRY(minebase_lookup_count(table, cases[i].rows, cases[i].cols, cases[i].mines,
                                         wins[0]));
        const double middle = mb_now();
        MB_TRY(minebase_count(WIDTH, WIDTH, MINES, NULL, NULL, NULL, wins[1], NULL, 0));
        looked_up[round] = (middle - start) * 1e9 / QUERIES;
        computed[round] = (mb_now() - middle) * 1e9;
    }
    MB_TRY(minebase_lookup_count(table, WIDTH, WIDTH, MINES, wins[0]));
    if (strcmp(wins[0], wins[1]) != 0)
        return MINEBASE_CHECK_FAILED;
    printf("%.3f %.3f\n", bench_quartiles(looked_up + 1, ROUNDS).median,
           bench_quartiles(computed + 1, ROUNDS).median);
    return MINEBASE_OK;
}

int main(int argc, char **argv)
{
    minebase *table = NULL;
    minebase_status status = argc == 2 ? minebase_open(argv[1], &table) : MINEBASE_INVALID_INPUT;
    if (status == MINEBASE_OK)
        status = measure(table);
    minebase_close(table);
    if (status != MINEBASE_OK)
        fprintf(stderr, "bench-counts TABLE: %s\n", minebase_strerror(status));
    return status == MINEBASE_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
