/* Runs the solver, and checks each answer before it is returned. */
#include "answer/solve.h"

#include "answer/answer.h"
#include "solver/any_click.h"
#include "solver/corner.h"
#include "verify/check.h"

minebase_status mb_solve(mb_prover *prover, mb_case c, minebase_answer *answer, mb_error *error)
{
    mb_entry entry;
    mb_construct(c, &entry);
    MB_TRY(mb_check_entry(prover, c, &entry, error));
    mb_answer_set(answer, c, &entry);
    return MINEBASE_OK;
}

minebase_status minebase_solve(int rows, int cols, int mines, minebase_answer *answer)
{
    const mb_case c = {rows, cols, mines};
    if (!mb_case_is_valid(c))
        return MINEBASE_INVALID_CASE;
    mb_prover prover = {0};
    mb_error error;
    const minebase_status status = mb_solve(&prover, c, answer, &error);
    mb_prover_free(&prover);
    return status;
}

static bool construct_in_corner(mb_case c, mb_board *board)
{
    mb_entry entry;
    mb_construct(c, &entry);
    mb_board_expand(board, c.rows, c.cols, &entry);
    return mb_entry_has_board(&entry);
}

minebase_status mb_solve_board(mb_prover *prover, mb_case c, const mb_cell *click, mb_board *board,
                               bool *solvable, mb_error *error)
{
    *solvable = click ? mb_construct_from(c, *click, board) : construct_in_corner(c, board);
    return *solvable ? mb_check_board(c, click, board, error)
                     : mb_check_impossible(prover, c, click, error);
}

minebase_status mb_judge_impossible(mb_prover *prover, mb_case c, const mb_cell *click,
                                    mb_board *board, mb_verdict *verdict, mb_error *error)
{
    bool solvable = false;
    MB_TRY(mb_solve_board(prover, c, click, board, &solvable, error));
    if (solvable)
        MB_FAULT(verdict, MINEBASE_FAULT_FALSE_IMPOSSIBLE,
                 "the answer is Impossible, but a winning board exists");
    return MINEBASE_OK;
}
