#include "base/random.h"
#include "game/player.h"
#include "support/reference.h"
#include "support/unit.h"

static const int widths[] = {1, 2, 7, 50, 63, 64, 65, 127, 128, 129, 192, 255};

/* Returns the number of cells left hidden. */
static int expect_agreement(const mb_board *board)
{
    static bool wanted[MB_MAX_CELLS];
    const int left = slow_play(board, wanted);
    const mb_case c = {board->rows, board->cols, slow_mine_count(board)};
    for (mb_isa isa = MB_ISA_PORTABLE; isa <= MB_BEST_ISA; isa++) {
        mb_cells hidden;
        const mb_played played = mb_play(board, &hidden, isa);
        EXPECT_CASE(played.mines == c.mines && played.hidden == left, c);
        for (int row = 0; row < c.rows; row++)
            for (int col = 0; col < c.cols; col++)
                EXPECT_CASE(mb_cells_has(&hidden, row, col) == wanted[row * c.cols + col], c);
    }
    return left;
}

START_TEST(agrees_on_every_layout_and_click_of_small_grids)
{
    FOR_EACH_SHAPE(c, 16, 16)
    {
        const int cells = c.rows * c.cols;
        for (uint32_t layout = 0; cells <= 16 && layout < 1U << cells; layout++) {
            for (int click = 0; click < cells; click++) {
                mb_board board;
                board_from_bits(&board, c.rows, c.cols, layout, click);
                if (!(layout >> click & 1))
                    expect_agreement(&board);
            }
        }
    }
}
END_TEST

START_TEST(agrees_on_random_boards_across_word_boundaries)
{
    mb_random random = {3};
    int won = 0;
    for (int i = 0; i < 2400; i++) {
        mb_board board;
        const int rows = i % 50 == 0 ? 255 : 1 + mb_random_below(&random, 40);
        mb_board_clear(&board, rows, widths[i % MB_COUNT(widths)]);
        board.click_row = mb_random_below(&random, board.rows);
        board.click_col = mb_random_below(&random, board.cols);
        const double density = mb_random_below(&random, 15) / 100.0; /* floods stop near 0.1 */
        for (int row = 0; row < board.rows; row++)
            for (int col = 0; col < board.cols; col++)
                if (mb_random_chance(&random, density) && !mb_board_is_click(&board, row, col))
                    mb_cells_flip(&board.mines, row, col);
        won += expect_agreement(&board) == 0;
    }
    ck_assert(won > 100 && won < 2300);
}
END_TEST

static void clear_around(mb_board *board, int row, int col)
{
    for (int k = 0; k < 9; k++)
        if (mb_cells_has(&board->mines, row + k / 3 - 1, col + k % 3 - 1))
            mb_cells_flip(&board->mines, row + k / 3 - 1, col + k % 3 - 1);
}

/* A corridor three cells wide that winds inwards. The click is left at its inner end. */
static void dig_spiral(mb_board *board, int rows, int cols)
{
    const mb_entry only_mines = {0};
    mb_board_expand(board, rows, cols, &only_mines);
    board->click_row = board->click_col = 1;
    int lengths[2] = {cols - 3, rows - 3};
    for (int leg = 0; lengths[leg % 2] > 0; leg++) {
        for (int step = 0; step < lengths[leg % 2]; step++) {
            clear_around(board, board->click_row, board->click_col);
            *(leg % 2 ? &board->click_row : &board->click_col) += leg % 4 < 2 ? 1 : -1;
        }
        lengths[leg % 2] -= leg == 0 ? 0 : 4;
    }
    clear_around(board, board->click_row, board->click_col);
}

START_TEST(follows_spirals_both_ways)
{
    for (size_t i = 3; i < MB_COUNT(widths); i++) {
        mb_board board;
        dig_spiral(&board, i % 2 ? 255 : 41, widths[i]);
        ck_assert_int_gt(slow_mine_count(&board), board.rows * board.cols / 6);
        ck_assert_int_eq(expect_agreement(&board), 0);
        board.click_row = board.click_col = 0;
        ck_assert_int_eq(expect_agreement(&board), 0);
        mb_cells_flip(&board.mines, board.rows - 2, board.cols / 2); /* blocks the corridor */
        ck_assert_int_gt(expect_agreement(&board), 100);
    }
}
END_TEST

void player_tests(TCase *tests)
{
    tcase_add_test(tests, agrees_on_every_layout_and_click_of_small_grids);
    tcase_add_test(tests, agrees_on_random_boards_across_word_boundaries);
    tcase_add_test(tests, follows_spirals_both_ways);
}
