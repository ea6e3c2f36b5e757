/* tests/cli/test_puzzles.py holds the levels against a plain grader. */
#include "support/unit.h"
#include "verify/cell_set.h"
#include "verify/grader.h"

static mb_error error;

#define FOR_EACH_PLACE(cell, shape)                                      \
    for (mb_cell cell = {0, 0}; (cell).row < (shape).rows; (cell).row++) \
        for ((cell).col = 0; (cell).col < (shape).cols; (cell).col++)

static void check_neighbours(mb_case c)
{
    const cell_grid grid = grid_of((mb_shape){c.rows, c.cols});
    EXPECT_CASE(set_size(grid.all) == c.rows * c.cols, c);
    FOR_EACH_PLACE(cell, c)
    {
        cell_set wanted = {{0}};
        FOR_EACH_PLACE(other, c)
        if (mb_cells_touch(cell, other))
            set_add(&wanted, index_of(&grid, other));
        EXPECT_CASE(set_equals(set_grow(&grid, set_of(index_of(&grid, cell))), wanted), c);
    }
}

START_TEST(a_cell_grows_to_its_neighbours_on_every_grid_that_is_graded)
{
    FOR_EACH_SHAPE(c, MB_MAX_GRADED_CELLS, MB_MAX_GRADED_CELLS)
    if (c.rows * c.cols <= MB_MAX_GRADED_CELLS)
        check_neighbours(c);
}
END_TEST

static mb_givens grid_from(const char *text)
{
    mb_givens grid = {0};
    ck_assert_int_eq(mb_givens_add_text(&grid, span_of(text), &error), MINEBASE_OK);
    return grid;
}

static minebase_status grade(int mines, const char *text, const char *solution)
{
    const mb_givens puzzle = grid_from(text);
    const mb_case c = {puzzle.shape.rows, puzzle.shape.cols, mines};
    static mb_board board;
    if (solution)
        board.mines = grid_from(solution).mines;
    int level = 0;
    return mb_grade(c, &puzzle, solution ? &board : NULL, MB_LEVELS, &level, &error);
}

START_TEST(a_count_that_reasoning_contradicts_is_rejected)
{
    const char *const solvable = "c???\n????\n?*??";
    ck_assert_int_eq(grade(4, solvable, "c...\n....\n****"), MINEBASE_OK);
    ck_assert_int_eq(grade(4, solvable, "c..*\n...*\n**.."), MINEBASE_CHECK_FAILED);
    ck_assert_int_eq(grade(4, solvable, NULL), MINEBASE_CHECK_FAILED);
    EXPECT_TEXT(error.message, "reasoning and counting disagree");

    const char *const impossible = "c???\n????\n.*??";
    ck_assert_int_eq(grade(4, impossible, NULL), MINEBASE_OK);
    ck_assert_int_eq(grade(4, impossible, "c..*\n....\n.***"), MINEBASE_CHECK_FAILED);
}
END_TEST

void grader_tests(TCase *tests)
{
    tcase_add_test(tests, a_cell_grows_to_its_neighbours_on_every_grid_that_is_graded);
    tcase_add_test(tests, a_count_that_reasoning_contradicts_is_rejected);
}
