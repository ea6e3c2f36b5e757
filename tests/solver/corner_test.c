#include <limits.h>

#include "base/random.h"
#include "solver/corner.h"
#include "solver/rule.h"
#include "support/reference.h"
#include "support/unit.h"

static void expect_board(int rows, int cols, int mines, const char *board)
{
    minebase_answer answer;
    char text[128];
    ck_assert_int_eq(minebase_solve(rows, cols, mines, &answer), MINEBASE_OK);
    minebase_text(&answer, text, sizeof text);
    ck_assert_str_eq(text, board);
}

START_TEST(each_stage_draws_its_board)
{
    expect_board(2, 2, 3, "c*\n**\n");
    expect_board(1, 4, 2, "c.**\n");
    expect_board(3, 1, 1, "c\n.\n*\n");
    expect_board(2, 4, 2, "c..*\n...*\n");
    expect_board(3, 2, 2, "c.\n..\n**\n");
    expect_board(3, 4, 6, "c..*\n...*\n****\n");
    expect_board(3, 4, 2, "c...\n....\n..**\n");
    expect_board(6, 7, 30, "c..****\n...****\n..*****\n..*****\n..*****\n*******\n");
    expect_board(6, 7, 29, "c..****\n...****\n...****\n..*****\n..*****\n*******\n");
    expect_board(6, 7, 23, "c....**\n.....**\n...****\n..*****\n..*****\n..*****\n");
    expect_board(6, 7, 14, "c......\n.......\n....***\n....***\n...****\n...****\n");
    expect_board(5, 5, 23, "Impossible\n");
}
END_TEST

START_TEST(impossible_cases_number_as_published)
{
    const int sides[] = {5, 12, 50, 90};
    const int counts[] = {62, 552, 11762, 39162};
    for (size_t i = 0; i < MB_COUNT(sides); i++) {
        int impossible = 0;
        FOR_EACH_CASE(c, sides[i], sides[i])
        {
            if (!mb_is_solvable(c, NULL)) {
                impossible++;
                EXPECT_CASE(c.mines >= mb_impossible_from((mb_shape){c.rows, c.cols}, NULL), c);
            }
        }
        ck_assert_int_eq(impossible, counts[i]);
    }
}
END_TEST

static void expect_win_or_impossible(mb_case c)
{
    mb_entry entry;
    mb_construct(c, &entry);
    const mb_entry none = {0};
    EXPECT_CASE(slow_entry_wins(c, &entry) || memcmp(&entry, &none, sizeof none) == 0, c);
}

START_TEST(boards_win_and_have_one_encoding)
{
    FOR_EACH_CASE(c, 14, 14)
    expect_win_or_impossible(c);
    const int sides[] = {1, 2, 3, 4, 254, 255};
    mb_random random = {2};
    for (int i = 0; i < 36; i++) {
        mb_case c = {sides[i / 6], sides[i % 6], 0};
        for (; c.mines < MB_MIN(3, c.rows * c.cols); c.mines++)
            expect_win_or_impossible(c);
        c.mines = mb_random_below(&random, c.rows * c.cols);
        expect_win_or_impossible(c);
    }
}
END_TEST

START_TEST(invalid_cases_are_refused)
{
    const mb_case cases[] = {{0, 5, 0},      {5, 0, 0}, {256, 1, 0}, {1, 256, 0},
                             {-2, -2, 1},    {3, 3, 9}, {3, 3, -1},  {INT_MAX, INT_MAX, 0},
                             {3, 3, INT_MIN}};
    for (size_t i = 0; i < MB_COUNT(cases); i++) {
        const mb_case c = cases[i];
        minebase_answer answer;
        EXPECT_CASE(minebase_construct(c.rows, c.cols, c.mines, &answer) == MINEBASE_INVALID_CASE,
                    c);
        EXPECT_CASE(minebase_solve(c.rows, c.cols, c.mines, &answer) == MINEBASE_INVALID_CASE, c);
    }
}
END_TEST

void corner_tests(TCase *tests)
{
    tcase_add_test(tests, each_stage_draws_its_board);
    tcase_add_test(tests, impossible_cases_number_as_published);
    tcase_add_test(tests, boards_win_and_have_one_encoding);
    tcase_add_test(tests, invalid_cases_are_refused);
}
