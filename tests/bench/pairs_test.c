#include "bench/pairs.h"
#include "bench/workload.h"
#include "support/unit.h"

enum { QUERIES = 100000, MAX_PIECE = 50, CALLS_A_PAIR = 4 };

/* What the sides were asked, in order. */
static bench_piece calls[1000];
static size_t call_count;

/* The rival is wrong from the query at *context on. */
static minebase_status answer(void *context, bench_piece piece, uint64_t *sum)
{
    calls[call_count++ % MB_COUNT(calls)] = piece;
    *sum += piece.count + (piece.side == SIDE_RIVAL && piece.first >= *(const size_t *)context);
    return MINEBASE_OK;
}

START_TEST(the_sides_take_turns_on_the_same_unseen_queries)
{
    bench_pairs pairs = {answer, &(size_t){QUERIES}, QUERIES, MAX_PIECE, .count = 0};
    ck_assert_int_eq(bench_add_pair(&pairs), MINEBASE_OK);
    for (size_t pair = 1; pair < BENCH_PAIRS; pair++) {
        size_t seen = 0;
        for (size_t i = 0; i < call_count; i++)
            seen = MB_MAX(seen, calls[i].first + calls[i].count);
        call_count = 0;
        ck_assert_int_eq(bench_add_pair(&pairs), MINEBASE_OK);
        ck_assert_uint_eq(call_count, CALLS_A_PAIR);
        for (size_t i = 0; i < CALLS_A_PAIR; i += 2) { /* a warm-up, and a timing */
            ck_assert(calls[i].side == (pair + i / 2) % 2 && calls[i + 1].side == calls[i].side);
            ck_assert(calls[i + 1].first == seen && calls[i + 1].count == calls[1].count);
            ck_assert_uint_eq(calls[i].first, seen + calls[1].count);
        }
    }
}
END_TEST

START_TEST(sides_that_differ_are_caught)
{
    bench_pairs pairs = {answer, &(size_t){100}, QUERIES, MAX_PIECE, .count = 0};
    call_count = 0;
    while (pairs.count < BENCH_PAIRS && bench_add_pair(&pairs) == MINEBASE_OK)
        continue;
    ck_assert(pairs.differ && pairs.count < BENCH_PAIRS);
}
END_TEST

/* Each thread counts its own queries. */
static minebase_status count_queries(void *counts, bench_piece piece, uint64_t *sum)
{
    ((size_t *)counts)[piece.thread] += piece.count;
    for (size_t i = 0; i < piece.count; i++)
        *sum += piece.first + i;
    return piece.first + piece.count <= 7 ? MINEBASE_OK : MINEBASE_INVALID_INPUT;
}

START_TEST(threads_share_a_piece_evenly_even_if_it_wraps_around)
{
    size_t counts[3] = {0};
    bench_pairs pairs = {count_queries, counts, 7, 30, .threads = 3, .skips_warm_up = true};
    pairs.fastest[SIDE_OURS] = pairs.fastest[SIDE_RIVAL] = 1e-9;
    ck_assert_int_eq(bench_add_pair(&pairs), MINEBASE_OK);
    ck_assert(counts[0] == 20 && counts[1] == 20 && counts[2] == 20);
}
END_TEST

START_TEST(a_few_queries_are_drawn_at_random_and_not_replayed)
{
    static bench_query queries[BENCH_DEFAULT_QUERIES] = {{1, 3, 0}, {1, 3, 1}, {1, 3, 2}};
    int follows[3][3] = {{0}};
    ck_assert_uint_eq(bench_mixed_count(3), MB_COUNT(queries));
    bench_mix_queries(WORKLOAD_FILE, 1, queries, 3);
    for (size_t i = 1; i < MB_COUNT(queries); i++)
        follows[queries[i - 1].mines][queries[i].mines]++;
    for (int i = 0; i < 9; i++)
        EXPECT(follows[i / 3][i % 3] > 105000, "%d", follows[i / 3][i % 3]);
}
END_TEST

START_TEST(the_interval_of_101_pairs_is_from_the_41st_to_the_61st)
{
    bench_pairs pairs = {.count = BENCH_PAIRS};
    for (int i = 0; i < BENCH_PAIRS; i++) {
        pairs.ns[SIDE_OURS][i] = 1 + i % 7;
        pairs.ns[SIDE_RIVAL][i] = (1 + i % 7) * (1 + i * 37 % BENCH_PAIRS);
    }
    const bench_summary ratio = bench_outcome_of(&pairs).ratio;
    ck_assert(ratio.low == 41 && ratio.median == 51 && ratio.high == 61);
}
END_TEST

START_TEST(every_interval_holds_the_median_95_times_in_100)
{
    double chance[BENCH_PAIRS + 1] = {1}; /* [k]: that k of n values are below the true median */
    double values[BENCH_PAIRS];
    for (int n = 1; n <= BENCH_PAIRS; n++) {
        for (int k = n; k >= 0; k--)
            chance[k] = (chance[k] + (k > 0 ? chance[k - 1] : 0)) / 2;
        values[n - 1] = n;
        const bench_summary interval = bench_median_interval(values, (size_t)n);
        double held = 0;
        for (int k = (int)interval.low; k < (int)interval.high; k++)
            held += chance[k];
        EXPECT(n < 6 || (held > 0.949 && held < 0.9995), "%d values: %f", n, held);
    }
}
END_TEST

void pairs_tests(TCase *tests)
{
    tcase_add_test(tests, the_sides_take_turns_on_the_same_unseen_queries);
    tcase_add_test(tests, sides_that_differ_are_caught);
    tcase_add_test(tests, threads_share_a_piece_evenly_even_if_it_wraps_around);
    tcase_add_test(tests, a_few_queries_are_drawn_at_random_and_not_replayed);
    tcase_add_test(tests, the_interval_of_101_pairs_is_from_the_41st_to_the_61st);
    tcase_add_test(tests, every_interval_holds_the_median_95_times_in_100);
}
