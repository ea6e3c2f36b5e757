/* A rule keeps some cells free of mines, and deals the mines among the rest. */
#include "count/deals.h"

minebase_status mb_first_click_check(minebase_first_click rule, const mb_question *question,
                                     const mb_givens *givens, mb_error *error)
{
    if ((unsigned)rule > MINEBASE_FIRST_CLICK_MOVE)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "there is no first-click rule %d", (int)rule);
    if (rule == MINEBASE_FIRST_CLICK_MOVE && givens)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the first-click rule move takes no givens, since they could describe the "
                       "mines before the move or after it");
    if (rule != MINEBASE_FIRST_CLICK_DEFAULT && !mb_question_click(question))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "a first-click rule needs a click");
    return MINEBASE_OK;
}

const mb_big *mb_deals(minebase_first_click rule, const mb_question *question,
                       const mb_givens *givens, mb_binomial *last)
{
    const mb_case c = question->asked;
    const mb_cell *const click = mb_question_click(question);
    int open = c.rows * c.cols - (givens ? givens->safe_count + givens->mine_count : 0);
    const int mines = c.mines - (givens ? givens->mine_count : 0);
    if (!click || rule == MINEBASE_FIRST_CLICK_MOVE)
        return mb_binomial_of(last, open, mines);

    const int reach = rule == MINEBASE_FIRST_CLICK_ZERO ? 1 : 0;
    const mb_cell from = {MB_MAX(click->row - reach, 0), MB_MAX(click->col - reach, 0)};
    const mb_cell to = {MB_MIN(click->row + reach, c.rows - 1),
                        MB_MIN(click->col + reach, c.cols - 1)};
    for (int row = from.row; row <= to.row; row++) {
        for (int col = from.col; col <= to.col; col++) {
            if (givens && mb_cells_has(&givens->mines, row, col))
                return mb_binomial_of(last, open, -1); /* no way to choose */
            if (!givens || !mb_cells_has(&givens->safe, row, col))
                open--;
        }
    }
    return mb_binomial_of(last, open, mines);
}
