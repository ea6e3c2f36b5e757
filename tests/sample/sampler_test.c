#include "sample/near_miss.h"
#include "solver/rule.h"
#include "support/reference.h"
#include "support/unit.h"

static mb_sampler sampler;

static void expect_sample_wins(mb_case c, mb_random *random)
{
    mb_board board;
    if (mb_is_solvable(c, NULL)) {
        mb_sample_board(&sampler, c, NULL, random, &board);
        EXPECT_CASE(slow_wins(&board, c.mines), c);
    }
}

START_TEST(every_solvable_case_can_be_sampled)
{
    mb_random random = {7};
    FOR_EACH_CASE(c, 14, 14)
    expect_sample_wins(c, &random);
    const int shapes[][2] = {{50, 50}, {255, 255}, {1, 255}, {255, 2}, {3, 255}, {255, 4}};
    for (size_t i = 0; i < MB_COUNT(shapes); i++) {
        const int rows = shapes[i][0];
        const int cols = shapes[i][1];
        for (int n = 0; n < 20; n++) {
            expect_sample_wins((mb_case){rows, cols, n}, &random);
            expect_sample_wins((mb_case){rows, cols, rows * cols - 1 - n}, &random);
        }
    }
}
END_TEST

START_TEST(every_solvable_pair_of_case_and_click_can_be_sampled)
{
    mb_random random = {12};
    FOR_EACH_CASE(c, 9, 9)
    {
        for (int cell = 0; cell < c.rows * c.cols; cell++) {
            const mb_cell click = {cell / c.cols, cell % c.cols};
            mb_board board;
            if (!mb_is_solvable(c, &click))
                continue;
            mb_sample_board(&sampler, c, &click, &random, &board);
            EXPECT_CASE(
                slow_wins(&board, c.mines) && mb_board_is_click(&board, click.row, click.col), c);
        }
    }
}
END_TEST

static void expect_every_win_occurs(mb_case c, mb_random *random)
{
    static uint32_t unseen[1 << 16]; /* by layout, a bit for each winning click */
    const int cells = c.rows * c.cols;
    int left = 0;
    mb_board board;
    for (uint32_t layout = 0; layout < 1U << cells; layout++) {
        unseen[layout] = 0;
        for (int click = 0; __builtin_popcount(layout) == c.mines && click < cells; click++) {
            board_from_bits(&board, c.rows, c.cols, layout, click);
            unseen[layout] |= (uint32_t)slow_wins(&board, c.mines) << click;
        }
        left += __builtin_popcount(unseen[layout]);
    }
    for (int tries = 0; left > 0; tries++) {
        EXPECT_CASE(tries < 1000000, c);
        mb_sample_board(&sampler, c, NULL, random, &board);
        uint32_t layout = 0;
        for (int row = 0; row < c.rows; row++)
            layout |= (uint32_t)board.mines.row[row][0] << row * c.cols;
        const uint32_t click = 1U << (board.click_row * c.cols + board.click_col);
        left -= (unseen[layout] & click) != 0;
        unseen[layout] &= ~click;
    }
}

START_TEST(every_winning_board_and_click_occurs)
{
    mb_random random = {8};
    FOR_EACH_CASE(c, 8, 8)
    {
        if (c.rows * c.cols <= 16)
            expect_every_win_occurs(c, &random);
    }
}
END_TEST

/* Removes the mines that touch this one, even at a corner. Returns whether there was one. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the 20 mines */
static bool remove_cluster(mb_board *board, int row, int col)
{
    if (row < 0 || row >= board->rows || col < 0 || col >= board->cols ||
        !mb_cells_has(&board->mines, row, col))
        return false;
    mb_cells_flip(&board->mines, row, col);
    for (int k = 0; k < 9; k++)
        remove_cluster(board, row + k / 3 - 1, col + k % 3 - 1);
    return true;
}

START_TEST(mines_are_scattered)
{
    mb_random random = {9};
    int clusters = 0;
    for (int i = 0; i < 500; i++) {
        mb_board board;
        mb_sample_board(&sampler, (mb_case){16, 30, 20}, NULL, &random, &board);
        for (int cell = 0; cell < 16 * 30; cell++)
            clusters += remove_cluster(&board, cell / 30, cell % 30);
    }
    ck_assert_int_ge(clusters / 500, 6);
}
END_TEST

START_TEST(boards_for_impossible_cases_have_about_the_right_count)
{
    mb_random random = {10};
    int exact = 0;
    FOR_EACH_CASE(c, 9, 9)
    {
        if (mb_is_solvable(c, NULL))
            continue;
        mb_board board;
        mb_sample_for_impossible(&sampler, c, NULL, &random, &board);
        EXPECT_CASE(abs(slow_mine_count(&board) - c.mines) <= 2 && !slow_wins(&board, c.mines), c);
        exact += slow_mine_count(&board) == c.mines;
    }
    ck_assert_int_gt(exact, 50);
}
END_TEST

void sampler_tests(TCase *tests)
{
    tcase_add_test(tests, every_solvable_case_can_be_sampled);
    tcase_add_test(tests, every_solvable_pair_of_case_and_click_can_be_sampled);
    tcase_add_test(tests, every_winning_board_and_click_occurs);
    tcase_add_test(tests, mines_are_scattered);
    tcase_add_test(tests, boards_for_impossible_cases_have_about_the_right_count);
}
