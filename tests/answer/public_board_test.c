#include "support/unit.h"

static const char *text_of(const minebase_board *board)
{
    static char text[MINEBASE_MAX_TEXT];
    const size_t length = minebase_board_text(board, text, sizeof text);
    EXPECT(length == strlen(text), "the length is wrong");
    return text;
}

START_TEST(a_board_reads_the_same_as_cells_and_as_text_of_any_size)
{
    minebase_board *board = NULL;
    ck_assert_int_eq(minebase_sample(5, 70, 40, &(minebase_cell){3, 66}, 1, &board), MINEBASE_OK);
    ck_assert_int_eq(minebase_board_case(board).mines, 40);
    ck_assert_int_eq(minebase_board_click(board).col, 66);
    const char *const text = text_of(board);
    ck_assert_int_eq(text[3 * 71 + 66], 'c');
    for (int row = -1; row <= 5; row++)
        for (int col = -1; col <= 70; col++)
            ck_assert(minebase_board_is_mine(board, row, col) ==
                      (row >= 0 && row < 5 && col >= 0 && text[row * 71 + col] == '*'));

    ck_assert_uint_eq(minebase_board_text(board, NULL, 0), 5 * 71);
    for (size_t size = 1; size <= 5 * 71 + 1; size++) {
        char *const cut = malloc(size);
        ck_assert_uint_eq(minebase_board_text(board, cut, size), 5 * 71);
        ck_assert(strlen(cut) == size - 1 && memcmp(cut, text, size - 1) == 0);
        free(cut);
    }
    minebase_board_free(board);
}
END_TEST

START_TEST(without_a_click_it_is_the_corner_answer)
{
    FOR_EACH_CASE(c, 6, 6)
    {
        minebase_answer answer;
        minebase_board *board = NULL;
        char text[64];
        EXPECT_CASE(minebase_solve(c.rows, c.cols, c.mines, &answer) == MINEBASE_OK, c);
        EXPECT_CASE(minebase_solve_click(c.rows, c.cols, c.mines, NULL, &board) == MINEBASE_OK, c);
        minebase_text(&answer, text, sizeof text);
        EXPECT_CASE(strcmp(text, board ? text_of(board) : "Impossible\n") == 0, c);
        minebase_board_free(board);
    }
}
END_TEST

START_TEST(impossible_is_no_board_and_no_failure)
{
    const minebase_cell centre = {4, 4};
    minebase_board *board = NULL;
    ck_assert(minebase_solve_click(9, 9, 73, &centre, &board) == MINEBASE_OK && !board);
    ck_assert(minebase_sample(9, 9, 73, &centre, 1, &board) == MINEBASE_OK && !board);
    minebase_fault fault = MINEBASE_FAULT_SIZE;
    ck_assert_int_eq(minebase_judge_click(9, 9, 73, &centre, "Impossible", 10, &fault, NULL, 0),
                     MINEBASE_OK);
    ck_assert_int_eq(fault, MINEBASE_FAULT_NONE);
    ck_assert_int_eq(minebase_judge_click(9, 9, 73, NULL, "Impossible", 10, &fault, NULL, 0),
                     MINEBASE_OK);
    ck_assert_int_eq(fault, MINEBASE_FAULT_FALSE_IMPOSSIBLE);
}
END_TEST

START_TEST(a_click_off_the_board_is_refused)
{
    const minebase_cell clicks[] = {{-1, 0}, {0, -1}, {3, 0}, {0, 4}, {INT32_MAX, INT32_MIN}};
    for (size_t i = 0; i < MB_COUNT(clicks); i++) {
        minebase_board *board = NULL;
        minebase_fault fault;
        char message[100];
        ck_assert_int_eq(minebase_solve_click(3, 4, 1, &clicks[i], &board), MINEBASE_INVALID_INPUT);
        ck_assert_int_eq(minebase_sample(3, 4, 1, &clicks[i], 1, &board), MINEBASE_INVALID_INPUT);
        ck_assert_int_eq(minebase_sample(3, 4, 12, &clicks[i], 1, &board), MINEBASE_INVALID_CASE);
        ck_assert_int_eq(
            minebase_judge_click(3, 4, 1, &clicks[i], "c", 1, &fault, message, sizeof message),
            MINEBASE_INVALID_INPUT);
        EXPECT_TEXT(message, "is off a 3x4 board");
    }
}
END_TEST

void public_board_tests(TCase *tests)
{
    tcase_add_test(tests, a_board_reads_the_same_as_cells_and_as_text_of_any_size);
    tcase_add_test(tests, without_a_click_it_is_the_corner_answer);
    tcase_add_test(tests, impossible_is_no_board_and_no_failure);
    tcase_add_test(tests, a_click_off_the_board_is_refused);
}
