#include "support/clicks.h"

minebase_status check_clicks(mb_prover *prover, mb_shape shape, click_totals *totals,
                             mb_error *error)
{
    for (int cell = 0; cell < shape.rows * shape.cols; cell++) {
        const mb_cell click = {cell / shape.cols, cell % shape.cols};
        for (mb_case c = {shape.rows, shape.cols, 0}; mb_case_is_valid(c); c.mines++) {
            mb_board board;
            bool solvable = false;
            const minebase_status status =
                mb_solve_board(prover, c, &click, &board, &solvable, error);
            if (status != MINEBASE_OK)
                return MB_FAIL(error, status, "click %d,%d, %s", click.row + 1, click.col + 1,
                               error->message);
            totals->pairs++;
            totals->impossible += !solvable;
        }
    }
    return MINEBASE_OK;
}
