/* In a pair, both sides are timed on the same piece of the queries, and they take turns to go
 * first. Each is warmed up for the same time, on the queries after that piece. The next pair starts
 * beyond those, so no side is timed on queries that it has just seen. */
#include "bench/pairs.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "os/clock.h"

#define PIECE_SECONDS 0.0005 /* for the slower side; far less than the scheduler's time slice */
#define WARM_UP_SECONDS 0.0005

enum { SIZING_PAIRS = 2 }; /* they are not counted */

static minebase_status answer(const bench_pairs *p, bench_side side, size_t first, size_t count,
                              uint64_t *sum)
{
    for (first %= p->queries; count > 0; first = 0) {
        const size_t run = MB_MIN(count, p->queries - first);
        MB_TRY(p->answer(p->context, side, first, run, sum));
        count -= run;
    }
    return MINEBASE_OK;
}

/* It goes by the side's best speed so far, which no disturbed timing moves. */
static size_t queries_in(const bench_pairs *p, bench_side side, double seconds)
{
    const double count = p->fastest[side] > 0 ? seconds / p->fastest[side] : 0;
    return (size_t)MB_MIN(count + 1, (double)p->max_piece);
}

static minebase_status time_pair(bench_pairs *p)
{
    const size_t piece =
        MB_MIN(queries_in(p, SIDE_OURS, PIECE_SECONDS), queries_in(p, SIDE_RIVAL, PIECE_SECONDS));
    size_t longest_warm_up = 0;
    uint64_t sums[SIDES] = {0};
    for (size_t turn = 0; turn < SIDES; turn++) {
        const bench_side side = (bench_side)((p->count + turn) % SIDES);
        const size_t warm_up = queries_in(p, side, WARM_UP_SECONDS);
        MB_TRY(answer(p, side, p->next + piece, warm_up, &(uint64_t){0}));
        const double start = mb_now();
        MB_TRY(answer(p, side, p->next, piece, &sums[side]));
        const double elapsed = mb_now() - start;

        const double each = MB_MAX(elapsed, 1e-9) / (double)piece;
        p->ns[side][p->count] = each * 1e9;
        p->fastest[side] = p->fastest[side] > 0 ? MB_MIN(p->fastest[side], each) : each;
        longest_warm_up = MB_MAX(longest_warm_up, warm_up);
    }
    p->next = (p->next + piece + longest_warm_up) % p->queries;
    p->differ = sums[SIDE_OURS] != sums[SIDE_RIVAL];
    return p->differ ? MINEBASE_CHECK_FAILED : MINEBASE_OK;
}

minebase_status bench_add_pair(bench_pairs *pairs)
{
    for (int i = 0; pairs->count == 0 && i < SIZING_PAIRS; i++)
        MB_TRY(time_pair(pairs));
    MB_TRY(time_pair(pairs));
    pairs->count++;
    return MINEBASE_OK;
}

bench_outcome bench_outcome_of(const bench_pairs *pairs)
{
    double values[BENCH_PAIRS];
    for (size_t i = 0; i < pairs->count; i++)
        values[i] = pairs->ns[SIDE_RIVAL][i] / pairs->ns[SIDE_OURS][i];
    bench_outcome outcome = {.ratio = bench_median_interval(values, pairs->count)};
    for (bench_side side = 0; side < SIDES; side++) {
        memcpy(values, pairs->ns[side], sizeof values);
        outcome.ns[side] = bench_summarise(values, pairs->count).median;
    }
    return outcome;
}

minebase_status bench_print_pairs(bench_pairs *pairs)
{
    while (pairs->count < BENCH_PAIRS)
        MB_TRY(bench_add_pair(pairs));
    for (bench_side side = 0; side < SIDES; side++)
        for (size_t i = 0; i < BENCH_PAIRS; i++)
            printf("%.3f%c", pairs->ns[side][i], i + 1 < BENCH_PAIRS ? ' ' : '\n');
    return MINEBASE_OK;
}
