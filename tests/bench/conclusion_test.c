#include "bench/report.h"
#include "support/unit.h"

static bench_results results;

/* The conclusion from the table and the bare solver, with these times in every mode. */
static const char *conclude(bench_summary table, bench_summary solver)
{
    results = (bench_results){.generate_seconds = 0.1, .load_seconds = 0.0234};
    for (bench_output output = 0; output < OUTPUTS; output++) {
        for (bench_mode mode = 0; mode < MODES; mode++) {
            results.rows[results.row_count++] = (bench_row){
                .output = output, .mode = mode, .threads = 1, .path = PATH_TABLE, .time = table};
            results.rows[results.row_count++] = (bench_row){.output = output,
                                                            .mode = mode,
                                                            .threads = 1,
                                                            .path = PATH_CONSTRUCT,
                                                            .time = solver};
        }
    }
    static mb_buffer words;
    words.size = 0;
    bench_conclude(&words, &results);
    mb_buffer_add(&words, "", 1);
    return words.data;
}

START_TEST(a_clear_lead_is_rounded_to_two_digits)
{
    const char *words = conclude((bench_summary){10, 9.9, 10.1}, (bench_summary){181, 180, 182});
    EXPECT_TEXT(words, "table wins at 10.0 ns a query, 18x as fast as construct");
    EXPECT_TEXT(words,
                "18x faster (as text, 18x faster): it has paid for itself after about 720,000");
    words = conclude((bench_summary){31, 30, 32}, (bench_summary){10, 9.9, 10.1});
    EXPECT_TEXT(words, "construct wins");
    EXPECT_TEXT(words, "3.1x slower (as text, 3.1x slower): it never pays");
}
END_TEST

START_TEST(a_noisy_lead_is_a_range)
{
    const char *const words = conclude((bench_summary){10, 6, 30}, (bench_summary){181, 180, 182});
    EXPECT_TEXT(words, "6.0x to 30x faster");
    ck_assert(!strstr(words, "18x"));
}
END_TEST

START_TEST(overlapping_spreads_have_no_winner_and_no_payback)
{
    uint64_t queries = 0;
    const char *words = conclude((bench_summary){10, 9.8, 10.4}, (bench_summary){10.5, 10.3, 11});
    EXPECT_TEXT(words, "table against construct is too close to call");
    ck_assert(!strstr(words, "wins") && !strstr(words, "faster") && !strstr(words, "itself"));
    ck_assert_int_eq(bench_payback_against(&results, PATH_CONSTRUCT, &queries), PAYBACK_UNKNOWN);
    words = conclude((bench_summary){30, 8, 40}, (bench_summary){10, 9, 11});
    EXPECT_TEXT(words, "the table is too noisy to call");
    ck_assert(!strstr(words, "wins") && !strstr(words, "slower") && !strstr(words, "itself"));
}
END_TEST

void conclusion_tests(TCase *tests)
{
    tcase_add_test(tests, a_clear_lead_is_rounded_to_two_digits);
    tcase_add_test(tests, a_noisy_lead_is_a_range);
    tcase_add_test(tests, overlapping_spreads_have_no_winner_and_no_payback);
}
