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
                       const mb_givens *givens, mb_binomial *cache)
{
    const mb_case c = question->asked;
    const mb_cell *const click = mb_question_click(question);
    int open = c.rows * c.cols - (givens ? givens->safe_count + givens->mine_count : 0);
    const int mines = c.mines - (givens ? givens->mine_count : 0);
    if (!click || rule == MINEBASE_FIRST_CLICK_MOVE)
        return mb_binomial_of(cache, open, mines);

    const int reach = rule == MINEBASE_FIRST_CLICK_ZERO ? 1 : 0;
    const mb_area cleared = mb_area_around(c.rows, c.cols, *click, reach);
    for (int row = cleared.first.row; row <= cleared.last.row; row++) {
        for (int col = cleared.first.col; col <= cleared.last.col; col++) {
            if (givens && mb_cells_has(&givens->mines, row, col))
                return mb_binomial_of(cache, open, -1); /* which is 0: no deal fits */
            if (!givens || !mb_cells_has(&givens->safe, row, col))
                open--;
        }
    }
    return mb_binomial_of(cache, open, mines);
}
