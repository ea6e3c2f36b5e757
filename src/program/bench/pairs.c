/* In a pair, both sides are timed on the same piece of the queries, and they take turns to go
 * first. Each is warmed up for the same time, on the queries after that piece. The next pair starts
 * beyond those, so no side is timed on queries that it has just seen. */
#include "bench/pairs.h"

#include <stdatomic.h>
#include <string.h>

#include "base/error.h"
#include "os/clock.h"
#include "os/parallel.h"

/* How long the slower side should take for a piece. That is far less than the scheduler's time
 * slice, unless it must outweigh the start of threads. */
static double piece_seconds(const bench_pairs *p)
{
    return p->threads > 1 ? 0.004 * MB_MIN(p->threads, 4) : 0.0005;
}

/* A piece that runs past the last query goes on at the first. */
static minebase_status answer_wrapping(const bench_pairs *p, bench_piece whole, uint64_t *sum)
{
    bench_piece run = whole;
    for (run.first %= p->queries; whole.count > 0; run.first = 0) {
        run.count = MB_MIN(whole.count, p->queries - run.first);
        MB_TRY(p->answer(p->context, run, sum));
        whole.count -= run.count;
    }
    return MINEBASE_OK;
}

typedef struct {
    const bench_pairs *pairs;
    bench_piece whole;
    _Atomic uint64_t sum;
    _Atomic minebase_status status;
} shared_piece;

static void answer_share(void *context, size_t thread)
{
    shared_piece *const shared = context;
    const bench_piece whole = shared->whole;
    const size_t threads = (size_t)shared->pairs->threads;
    const size_t start = whole.count * thread / threads;
    const size_t end = whole.count * (thread + 1) / threads;
    uint64_t sum = 0;
    const minebase_status status = answer_wrapping(
        shared->pairs, (bench_piece){whole.side, thread, whole.first + start, end - start}, &sum);
    shared->sum += sum;
    if (status != MINEBASE_OK)
        shared->status = status;
}

static minebase_status answer(const bench_pairs *p, bench_piece piece, uint64_t *sum)
{
    if (p->threads <= 1)
        return answer_wrapping(p, piece, sum);
    shared_piece shared = {.pairs = p, .whole = piece};
    mb_parallel_run(answer_share, &shared, (size_t)p->threads, p->threads);
    *sum += shared.sum;
    return shared.status;
}

/* How many queries the side answers in piece_seconds. It uses the best speed so far, which a
 * disturbed timing cannot lower. */
static size_t piece_for(const bench_pairs *p, bench_side side)
{
    const double count = p->fastest[side] > 0 ? piece_seconds(p) / p->fastest[side] : 0;
    return (size_t)MB_MIN(count + 1, (double)p->max_piece);
}

static size_t next_piece(const bench_pairs *p)
{
    return MB_MIN(piece_for(p, SIDE_OURS), piece_for(p, SIDE_RIVAL));
}

static minebase_status time_pair(bench_pairs *p)
{
    p->piece = next_piece(p);
    size_t longest_warm_up = 0;
    uint64_t sums[SIDES] = {0};
    for (size_t turn = 0; turn < SIDES; turn++) {
        const bench_side side = (bench_side)((p->count + turn) % SIDES);
        const size_t warm_up = p->skips_warm_up ? 0 : piece_for(p, side);
        MB_TRY(answer(p, (bench_piece){side, 0, p->next + p->piece, warm_up}, &(uint64_t){0}));
        const double start = mb_now();
        MB_TRY(answer(p, (bench_piece){side, 0, p->next, p->piece}, &sums[side]));
        const double elapsed = mb_now() - start;

        const double each = MB_MAX(elapsed, 1e-9) / (double)p->piece;
        p->ns[side][p->count] = each * 1e9;
        p->fastest[side] = p->fastest[side] > 0 ? MB_MIN(p->fastest[side], each) : each;
        longest_warm_up = MB_MAX(longest_warm_up, warm_up);
    }
    p->next = (p->next + p->piece + longest_warm_up) % p->queries;
    p->differ = sums[SIDE_OURS] != sums[SIDE_RIVAL];
    return p->differ ? MINEBASE_CHECK_FAILED : MINEBASE_OK;
}

/* The first timings only calibrate the piece. They are discarded until it stops doubling. */
minebase_status bench_add_pair(bench_pairs *pairs)
{
    do
        MB_TRY(time_pair(pairs));
    while (pairs->count == 0 && next_piece(pairs) > 2 * pairs->piece);
    pairs->count++;
    return MINEBASE_OK;
}

bool bench_wants_pair(const bench_pairs *pairs, double deadline)
{
    enum { MIN_PAIRS = 7 };
    return pairs->count < MIN_PAIRS || (pairs->count < BENCH_PAIRS && mb_now() < deadline);
}

bench_outcome bench_outcome_of(const bench_pairs *pairs)
{
    double values[BENCH_PAIRS];
    for (size_t i = 0; i < pairs->count; i++)
        values[i] = pairs->ns[SIDE_RIVAL][i] / pairs->ns[SIDE_OURS][i];
    bench_outcome outcome = {.ratio = bench_median_interval(values, pairs->count)};
    for (bench_side side = 0; side < SIDES; side++) {
        memcpy(values, pairs->ns[side], sizeof values);
        outcome.ns[side] = bench_quartiles(values, pairs->count);
    }
    return outcome;
}
