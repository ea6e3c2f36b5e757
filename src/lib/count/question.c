/* The limits on a question, and its layouts with one safe cell. */
#include "count/question.h"

minebase_status mb_question_make(mb_case c, const mb_cell *click, const mb_givens *givens,
                                 mb_question *question, mb_error *error)
{
    MB_TRY(mb_click_validate(c, click, error));
    if (mb_width_of(c) > MINEBASE_MAX_COUNT_WIDTH)
        return MB_FAIL(error, MINEBASE_TOO_LARGE,
                       "%dx%d is too wide to count: the shorter side must be at most %d, since "
                       "time and memory nearly triple with each cell of it",
                       c.rows, c.cols, MINEBASE_MAX_COUNT_WIDTH);
    if (givens)
        MB_TRY(mb_givens_fit(givens, c, click, error));
    *question = mb_question_of(c, givens && givens->has_click ? &givens->click : click);
    return MINEBASE_OK;
}

static bool allows_lone_cell(const mb_givens *givens, mb_cell cell)
{
    const int safe_here = mb_cells_has(&givens->safe, cell.row, cell.col) ? 1 : 0;
    return givens->safe_count == safe_here && !mb_cells_has(&givens->mines, cell.row, cell.col);
}

uint32_t mb_lone_cells(const mb_question *question, const mb_givens *givens, bool by_columns,
                       mb_cell cells[MB_MAX_COUNT_CELLS])
{
    const mb_case c = question->asked;
    const mb_cell *const click = mb_question_click(question);
    uint32_t count = 0;
    for (int i = 0; i < c.rows * c.cols; i++) {
        const mb_cell cell =
            by_columns ? (mb_cell){i % c.rows, i / c.rows} : (mb_cell){i / c.cols, i % c.cols};
        if ((!click || mb_cells_equal(cell, *click)) && (!givens || allows_lone_cell(givens, cell)))
            cells[count++] = cell;
    }
    return count;
}
