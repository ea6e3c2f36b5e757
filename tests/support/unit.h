/* What every unit test file uses. Each file is one Check test case, listed in main.c. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game/case.h"

/* Check's own assertions write to a file each time they pass, which is too slow for big loops. */
#define EXPECT(condition, ...)         \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)

#define EXPECT_CASE(condition, c) \
    EXPECT(condition, "%s fails for %d %d %d", #condition, (c).rows, (c).cols, (c).mines)

#define EXPECT_TEXT(text, part) EXPECT(strstr(text, part), "no \"%s\" in \"%s\"", part, text)

/* How far a long search goes: to its end only for `scripts/test --soak`. A sanitizer is slow, and
 * the end runs no code that the start does not, so there it is always short. */
#define BY_RUN(soak, quick) \
    (getenv("MINEBASE_SOAK") && !strstr(BUILD_FLAGS, "-fsanitize") ? (soak) : (quick))

#define FOR_EACH_SHAPE(c, max_rows, max_cols)                       \
    for (mb_case c = {1, 1, 0}; (c).rows <= (max_rows); (c).rows++) \
        for ((c).cols = 1; (c).cols <= (max_cols); (c).cols++)

#define FOR_EACH_CASE(c, max_rows, max_cols) \
    FOR_EACH_SHAPE(c, max_rows, max_cols)    \
    for ((c).mines = 0; (c).mines < (c).rows * (c).cols; (c).mines++)

void answer_tests(TCase *tests);
void corner_tests(TCase *tests);
void any_click_tests(TCase *tests);
void public_board_tests(TCase *tests);
void count_tests(TCase *tests);
void arithmetic_tests(TCase *tests);
void ranking_tests(TCase *tests);
void walks_tests(TCase *tests);
void reply_tests(TCase *tests);
void counts_tests(TCase *tests);
void player_tests(TCase *tests);
void proof_tests(TCase *tests);
void check_tests(TCase *tests);
void attempt_tests(TCase *tests);
void sampler_tests(TCase *tests);
void limits_tests(TCase *tests);
void pipeline_tests(TCase *tests);
void generate_tests(TCase *tests);
void section_tests(TCase *tests);
void format_tests(TCase *tests);
void crash_tests(TCase *tests);
void lookup_tests(TCase *tests);
void damage_tests(TCase *tests);
void audit_tests(TCase *tests);
void numbers_tests(TCase *tests);
void corner_many_tests(TCase *tests);
void conclusion_tests(TCase *tests);
void pairs_tests(TCase *tests);
void grader_tests(TCase *tests);
void dataset_tests(TCase *tests);
void scorer_tests(TCase *tests);
void json_tests(TCase *tests);
void append_tests(TCase *tests);

#endif
