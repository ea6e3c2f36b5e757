#include "bench/report.h"
#include "support/unit.h"

static bench_results results;

/* The verdict against the bare solver, with one ratio for the answer and one for the text. */
static const char *conclude(bench_summary answer, bench_summary text)
{
    results = (bench_results){.plan = {.workloads = 1 << WORKLOAD_HOT, .count = 5},
                              .generate_seconds = 0.1,
                              .load_seconds = 0.0234};
    bench_comparison *const bare = results.comparisons[WORKLOAD_HOT][RIVAL_BARE];
    bare[USE_ANSWER].outcome = (bench_outcome){answer, {10, 10 * answer.median}};
    bare[USE_TEXT].outcome = (bench_outcome){text, {50, 50 * text.median}};
    static mb_buffer words;
    words.size = 0;
    bench_conclude(&words, &results);
    mb_buffer_add(&words, "", 1);
    return words.data;
}

static const bench_summary faster = {18.1, 17.96, 18.4};
static const bench_summary slower = {0.5, 0.4, 0.8};
static const bench_summary level = {1.2, 0.99, 1.3};

START_TEST(a_lead_comes_with_its_interval_and_its_payback)
{
    const char *words = conclude(faster, faster);
    EXPECT_TEXT(words, "18.1x faster (18.0 to 18.4)");
    EXPECT_TEXT(words, "10.0 ns against 181 ns");
    EXPECT_TEXT(words, "paid off after about 720,000 queries");
    words = conclude(slower, slower);
    EXPECT_TEXT(words, "2.00x slower (1.25 to 2.50)");
    EXPECT_TEXT(words, "never pays off");
    EXPECT_TEXT(conclude((bench_summary){1.01, 1.002, 1.02}, faster), "(1.002 to 1.02)");
}
END_TEST

START_TEST(an_interval_that_holds_1_has_no_winner_and_no_payback)
{
    const char *const words = conclude(level, (bench_summary){0.9, 0.8, 1});
    EXPECT_TEXT(words, "too close to call (0.99 to 1.30)");
    ck_assert(!strstr(words, "faster") && !strstr(words, "slower") && !strstr(words, "paid"));
    ck_assert_int_eq(bench_payback_against(&results, RIVAL_BARE, &(uint64_t){0}), PAYBACK_UNKNOWN);
}
END_TEST

START_TEST(the_headline_speaks_for_every_use)
{
    EXPECT_TEXT(conclude(faster, faster), "The table beats the bare solver.\n");
    EXPECT_TEXT(conclude(faster, level), "The table beats or matches the bare");
    EXPECT_TEXT(conclude(faster, slower), "The table wins some and loses some against the bare");
    EXPECT_TEXT(conclude(level, level), "The table is level with the bare");
    EXPECT_TEXT(conclude(level, slower), "The table at best matches the bare");
    EXPECT_TEXT(conclude(slower, slower), "The table loses to the bare");
    EXPECT_TEXT(conclude((bench_summary){0}, (bench_summary){0}), "For a verdict, --path needs");
}
END_TEST

void conclusion_tests(TCase *tests)
{
    tcase_add_test(tests, a_lead_comes_with_its_interval_and_its_payback);
    tcase_add_test(tests, an_interval_that_holds_1_has_no_winner_and_no_payback);
    tcase_add_test(tests, the_headline_speaks_for_every_use);
}
