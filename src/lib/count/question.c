/* The limits on a question, and the layouts that it is about. */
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

const mb_big *mb_question_layouts(const mb_question *question, const mb_givens *givens,
                                  mb_binomial *last)
{
    const mb_cell *const click = mb_question_click(question);
    int open = question->asked.rows * question->asked.cols;
    int mines = question->asked.mines;
    if (givens) {
        open -= givens->safe_count + givens->mine_count;
        mines -= givens->mine_count;
    }
    if (click && givens && mb_cells_has(&givens->mines, click->row, click->col))
        return mb_binomial_of(last, 0, 1);
    if (click && !(givens && mb_cells_has(&givens->safe, click->row, click->col)))
        open--;
    return mb_binomial_of(last, open, mines);
}
