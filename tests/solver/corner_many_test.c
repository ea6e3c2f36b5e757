#include <limits.h>

#include "solver/corner.h"
#include "support/tables.h"

static mb_case cases[MB_MAX_CELLS];
static mb_entry block[MB_MAX_CELLS];
static minebase_answer answers[MB_MAX_CELLS];

START_TEST(the_batch_solver_gives_the_plain_solvers_answers)
{
    FOR_EACH_SHAPE(c, MINEBASE_MAX_SIDE, MINEBASE_MAX_SIDE)
    {
        if ((c.rows > 24 && c.rows % 23 != 2) || (c.cols > 24 && c.cols % 23 != 2))
            continue;
        const int count = c.rows * c.cols;
        for (int mines = 0; mines < count; mines++)
            cases[mines] = (mb_case){c.rows, c.cols, (mines + 3) % count};
        EXPECT_CASE(mb_construct_many(cases, (size_t)count, answers) == MINEBASE_OK, c);
        for (int i = 0; i < count; i++)
            EXPECT_CASE(is_right(&answers[i], cases[i]), cases[i]);
        mb_construct_shape(c.rows, c.cols, block);
        for (int i = 0; i < count; i++)
            EXPECT_CASE(memcmp(&block[cases[i].mines], answers[i].entry, sizeof *block) == 0,
                        cases[i]);
    }
}
END_TEST

START_TEST(the_batch_solver_checks_its_cases_too)
{
    const mb_case invalid[] = {{9, 9, 81}, {9, 9, -1}, {256, 9, 0}, {INT_MAX, INT_MIN, INT_MIN}};
    for (size_t bad = 0; bad < 12; bad++) {
        for (size_t i = 0; i < 12; i++)
            cases[i] = i == bad ? invalid[i % MB_COUNT(invalid)] : (mb_case){9, 9, 10};
        ck_assert_int_eq(mb_construct_many(cases, 12, answers), MINEBASE_INVALID_CASE);
    }
}
END_TEST

void corner_many_tests(TCase *tests)
{
    tcase_add_test(tests, the_batch_solver_gives_the_plain_solvers_answers);
    tcase_add_test(tests, the_batch_solver_checks_its_cases_too);
}
