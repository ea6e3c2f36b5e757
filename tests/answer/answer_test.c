#include "answer/answer.h"
#include "base/random.h"
#include "support/unit.h"

static char text[MINEBASE_MAX_TEXT];

static void expect_text_shows_cells(mb_case c)
{
    minebase_answer answer;
    minebase_construct(c.rows, c.cols, c.mines, &answer);
    const size_t length = minebase_text(&answer, text, sizeof text);
    if (!minebase_is_solvable(&answer)) {
        EXPECT_CASE(length == 11 && strcmp(text, "Impossible\n") == 0, c);
        return;
    }
    EXPECT_CASE(length == strlen(text) && length == (size_t)(c.rows * (c.cols + 1)), c);
    const char *at = text;
    for (int row = 0; row < c.rows; row++) {
        for (int col = 0; col < c.cols; col++, at++)
            EXPECT_CASE(*at == (at == text                            ? 'c'
                                : minebase_is_mine(&answer, row, col) ? '*'
                                                                      : '.'),
                        c);
        EXPECT_CASE(*at++ == '\n', c);
    }
}

START_TEST(text_and_cells_agree)
{
    FOR_EACH_CASE(c, 9, 9)
    expect_text_shows_cells(c);
    mb_random random = {1};
    for (int cols = 1; cols <= 255; cols++) {
        const int rows = cols == 255 ? 255 : 1 + mb_random_below(&random, 255);
        expect_text_shows_cells((mb_case){rows, cols, mb_random_below(&random, rows * cols)});
        expect_text_shows_cells((mb_case){rows, cols, 0});
    }
}
END_TEST

START_TEST(text_is_cut_like_snprintf)
{
    const mb_case cases[] = {{9, 70, 200}, {30, 5, 17}, {3, 3, 7}};
    for (size_t i = 0; i < MB_COUNT(cases); i++) {
        minebase_answer answer;
        minebase_construct(cases[i].rows, cases[i].cols, cases[i].mines, &answer);
        const size_t length = minebase_text(&answer, text, sizeof text);
        ck_assert_uint_eq(minebase_text(&answer, NULL, 0), length);
        for (size_t size = 1; size < length + 80; size++) {
            char got[1024];
            char wanted[1024];
            memset(got, '#', sizeof got);
            memset(wanted, '#', sizeof wanted);
            memcpy(wanted, text, MB_MIN(length, size - 1));
            wanted[MB_MIN(length, size - 1)] = '\0';
            EXPECT(minebase_text(&answer, got, size) == length &&
                       memcmp(got, wanted, sizeof got) == 0,
                   "size %zu", size);
        }
    }
}
END_TEST

START_TEST(bands_that_overrun_are_cut_at_the_edge)
{
    const minebase_answer answer = {2, 3, 1, {255, 255, 255, 255, 255, 255}};
    char *exact = malloc(9);
    ck_assert_uint_eq(minebase_text(&answer, exact, 9), 8);
    ck_assert_str_eq(exact, "c..\n...\n");
    free(exact);
}
END_TEST

START_TEST(cells_off_the_board_are_not_mines)
{
    minebase_answer answer;
    minebase_construct(3, 3, 8, &answer);
    ck_assert(minebase_is_mine(&answer, 2, 2));
    ck_assert(!minebase_is_mine(&answer, 3, 2) && !minebase_is_mine(&answer, 2, 3));
    ck_assert(!minebase_is_mine(&answer, -1, 2) && !minebase_is_mine(&answer, 2, -1));
}
END_TEST

START_TEST(every_status_has_its_own_words)
{
    for (minebase_status a = MINEBASE_OK; a <= MINEBASE_TOO_LARGE + 1; a++)
        for (minebase_status b = MINEBASE_OK; b < a; b++)
            ck_assert_str_ne(minebase_strerror(a), minebase_strerror(b));
}
END_TEST

void answer_tests(TCase *tests)
{
    tcase_add_test(tests, text_and_cells_agree);
    tcase_add_test(tests, text_is_cut_like_snprintf);
    tcase_add_test(tests, bands_that_overrun_are_cut_at_the_edge);
    tcase_add_test(tests, cells_off_the_board_are_not_mines);
    tcase_add_test(tests, every_status_has_its_own_words);
}
