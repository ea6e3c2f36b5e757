#include "bench/report.h"
#include "support/unit.h"

static bench_results results;

static const char *words_of(void (*conclusion)(mb_buffer *, const bench_results *))
{
    static mb_buffer words;
    words.size = 0;
    conclusion(&words, &results);
    mb_buffer_add(&words, "", 1);
    return words.data;
}

/* The verdict against the bare solver, with one ratio for the answer and one for the text. */
static const char *conclude(bench_summary answer, bench_summary text)
{
    results = (bench_results){.plan = {.workloads = 1 << WORKLOAD_HOT, .count = 5},
                              .generate_seconds = 0.1,
                              .load_seconds = 0.0234};
    bench_comparison *const bare = results.comparisons[WORKLOAD_HOT][RIVAL_BARE];
    bare[USE_ANSWER].outcome =
        (bench_outcome){answer, {{.median = 10}, {.median = 10 * answer.median}}};
    bare[USE_TEXT].outcome = (bench_outcome){text, {{.median = 50}, {.median = 50 * text.median}}};
    return words_of(bench_conclude);
}

static const bench_summary faster = {18.1, 17.96, 18.4};
static const bench_summary slower = {0.5, 0.4, 0.8};
static const bench_summary level = {1.2, 0.99, 1.3};

START_TEST(a_lead_comes_with_its_interval_and_its_payback)
{
    const char *words = conclude(faster, faster);
    EXPECT_TEXT(words, "18.1x faster (18.0 to 18.4)");
    EXPECT_TEXT(words, "10.0 ns against 181 ns");
    EXPECT_TEXT(words, "For the answer alone, the table pays off after about 720,000 queries, or "
                       "140,000 if it already exists.");
    words = conclude(slower, slower);
    EXPECT_TEXT(words, "2.00x slower (1.25 to 2.50)");
    EXPECT_TEXT(words, "never pays off");
    EXPECT_TEXT(conclude((bench_summary){1.16, 1.002, 1.2}, faster),
                "1.16x faster (1.002 to 1.20)");
    results.generate_seconds = 0;
    EXPECT_TEXT(words_of(bench_conclude), "after about 15,000,000 queries if it already exists.");
}
END_TEST

START_TEST(an_interval_that_holds_1_has_no_winner_and_no_payback)
{
    const char *const words = conclude(level, (bench_summary){0.9, 0.8, 1});
    EXPECT_TEXT(words, "too close to call (0.99 to 1.30)");
    ck_assert(!strstr(words, "faster") && !strstr(words, "slower") && !strstr(words, "pays"));
}
END_TEST

START_TEST(a_difference_of_under_15_percent_is_level_whatever_the_interval)
{
    const char *const words =
        conclude((bench_summary){1.14, 1.13, 1.15}, (bench_summary){0.88, 0.87, 0.89});
    EXPECT_TEXT(words, "The table is about as fast as the bare");
    EXPECT_TEXT(words, "level (1.13 to 1.15)");
    EXPECT_TEXT(words, "level (0.87 to 0.89)");
    ck_assert(!strstr(words, "pays") &&
              bench_payback_against(&results, RIVAL_BARE).if_existing == 0);
}
END_TEST

START_TEST(the_verdict_names_a_busy_machine_and_a_small_file_and_no_other)
{
    conclude(faster, faster);
    results.plan.queries = "file";
    results.plan.count = 5000;
    results.others_load = 0.1;
    const char *const words = words_of(bench_conclude);
    ck_assert(!strstr(words, "busy") && !strstr(words, "cache"));
    results.plan.count = 4000;
    results.others_load = 0.5;
    EXPECT_TEXT(words_of(bench_conclude), "busy: other programs used 50% of");
    EXPECT_TEXT(words_of(bench_conclude), "your 4,000 cases, few enough to stay in");
}
END_TEST

START_TEST(a_solvers_payback_counts_both_starts)
{
    conclude(level, level);
    results.solver = (bench_solver){.queries = 9,
                                    .start_ns = {9e6, 1e6},
                                    .outcome = {{5, 4, 6}, {{.median = 250}, {.median = 1250}}}};
    EXPECT_TEXT(words_of(bench_conclude_solver),
                "after about 110,000 queries, or 8,000 if it already exists.");
    EXPECT_TEXT(words_of(bench_conclude_solver), "In runs so short");
    results.solver.queries = 100000;
    ck_assert(!strstr(words_of(bench_conclude_solver), "so short"));
    results.solver.start_ns[SIDE_RIVAL] = 29e6;
    EXPECT_TEXT(words_of(bench_conclude_solver),
                "after about 80,000 queries, or at once if it already exists.");
    results.solver.start_ns[SIDE_RIVAL] = 1e9;
    EXPECT_TEXT(words_of(bench_conclude_solver), "pays off at once, whether or not");
}
END_TEST

START_TEST(the_headline_speaks_for_every_use)
{
    EXPECT_TEXT(conclude(faster, faster), "The table beats the bare solver.\n");
    EXPECT_TEXT(conclude(faster, level), "The table beats or matches the bare");
    EXPECT_TEXT(conclude(faster, slower), "The table wins some and loses some against the bare");
    EXPECT_TEXT(conclude(level, level), "The table is about as fast as the bare");
    EXPECT_TEXT(conclude(level, slower), "The table at best matches the bare");
    EXPECT_TEXT(conclude(slower, slower), "The table loses to the bare");
    EXPECT_TEXT(conclude((bench_summary){0}, (bench_summary){0}), "For a verdict, --path needs");
}
END_TEST

void conclusion_tests(TCase *tests)
{
    tcase_add_test(tests, a_lead_comes_with_its_interval_and_its_payback);
    tcase_add_test(tests, an_interval_that_holds_1_has_no_winner_and_no_payback);
    tcase_add_test(tests, a_difference_of_under_15_percent_is_level_whatever_the_interval);
    tcase_add_test(tests, the_verdict_names_a_busy_machine_and_a_small_file_and_no_other);
    tcase_add_test(tests, a_solvers_payback_counts_both_starts);
    tcase_add_test(tests, the_headline_speaks_for_every_use);
}
