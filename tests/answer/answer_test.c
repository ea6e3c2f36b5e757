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

/* Any bands that fit, so more than the solver's. */
static minebase_answer any_answer(int rows, int cols, mb_random *random)
{
    minebase_answer answer = {rows, cols, 0, {0}};
    for (int i = 0, left = rows; i < MB_BANDS && left > 0; i++) {
        const int height = 1 + mb_random_below(random, left);
        answer.entry[2 * i] = (uint8_t)(1 + mb_random_below(random, cols));
        answer.entry[2 * i + 1] = (uint8_t)height;
        left -= height;
    }
    return answer;
}

/* The plain version of every expansion. */
static void write_plainly(const minebase_answer *answer, const char symbols[3], const char *ending,
                          size_t stride, char *out)
{
    for (int row = 0; row < answer->rows; row++) {
        char *line = out + (size_t)row * stride;
        for (int col = 0; col < answer->cols; col++)
            *line++ = symbols[minebase_is_mine(answer, row, col)];
        for (const char *end = ending; *end != '\0'; end++)
            *line++ = *end;
    }
    out[0] = symbols[2];
}

/* Of exactly this size, so that ASan sees any byte outside it. */
static char *marked(size_t size)
{
    return memset(malloc(size), '#', size);
}

START_TEST(text_is_cut_like_snprintf_at_every_width_and_size)
{
    mb_random random = {2};
    for (int cols = 1; cols <= 255; cols++) {
        const minebase_answer answer = any_answer(1 + mb_random_below(&random, 6), cols, &random);
        const size_t length = (size_t)answer.rows * (size_t)(cols + 1);
        write_plainly(&answer, ".*c", "\n", (size_t)cols + 1, text);
        ck_assert_uint_eq(minebase_text(&answer, NULL, 0), length);
        for (size_t size = 1; size < length + 80; size++) {
            const size_t written = MB_MIN(length, size - 1);
            char *const got = marked(size);
            EXPECT(minebase_text(&answer, got, size) == length && memcmp(got, text, written) == 0 &&
                       got[written] == '\0',
                   "%d columns in %zu bytes", cols, size);
            for (size_t i = written + 1; i < size; i++)
                EXPECT(got[i] == '#', "%d columns write byte %zu", cols, i);
            free(got);
        }
    }
}
END_TEST

/* With an ending it is text, and without one cells. */
static void expect_plain_rows(const minebase_answer *answer, const char *ending, size_t stride)
{
    const size_t size = (size_t)(answer->rows - 1) * stride + (size_t)answer->cols + strlen(ending);
    char *const got = marked(size);
    char *const wanted = marked(size);
    write_plainly(answer, ending[0] ? ".*c" : "\0\1\2", ending, stride, wanted);
    if (ending[0])
        EXPECT(mb_answer_rows(answer, ending, got) == got + size, "the end of %zu bytes", size);
    else
        minebase_cells(answer, (uint8_t *)got, stride);
    EXPECT(memcmp(got, wanted, size) == 0, "%d columns, %zu apart", answer->cols, stride);
    free(got);
    free(wanted);
}

START_TEST(rows_and_cells_are_the_plain_ones_at_every_width_and_stride)
{
    mb_random random = {3};
    for (int cols = 1; cols <= 255; cols++) {
        for (size_t stride = 0; stride < (size_t)cols + 70; stride++) {
            const minebase_answer few = any_answer(1 + mb_random_below(&random, 6), cols, &random);
            expect_plain_rows(&few, "", stride);
        }
        const minebase_answer tall = any_answer(255, cols, &random);
        expect_plain_rows(&tall, "", 1000);
        expect_plain_rows(&tall, "/", (size_t)cols + 1);
        expect_plain_rows(&tall, "\\n", (size_t)cols + 2);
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
    tcase_add_test(tests, text_is_cut_like_snprintf_at_every_width_and_size);
    tcase_add_test(tests, rows_and_cells_are_the_plain_ones_at_every_width_and_stride);
    tcase_add_test(tests, bands_that_overrun_are_cut_at_the_edge);
    tcase_add_test(tests, cells_off_the_board_are_not_mines);
    tcase_add_test(tests, every_status_has_its_own_words);
}
