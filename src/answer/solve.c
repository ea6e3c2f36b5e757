/* Where the solver meets its checks. */
#include "answer/solve.h"

#include "answer/answer.h"
#include "solver/corner.h"
#include "verify/check.h"

minebase_status mb_solve(mb_prover *prover, mb_case c, minebase_answer *answer, mb_error *error)
{
    mb_record record;
    mb_construct(c, &record);
    MB_TRY(mb_check_record(prover, c, &record, error));
    mb_answer_set(answer, c, &record);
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

minebase_status mb_judge_impossible(mb_prover *prover, mb_case c, mb_verdict *verdict,
                                    mb_error *error)
{
    minebase_answer answer;
    MB_TRY(mb_solve(prover, c, &answer, error));
    if (minebase_is_solvable(&answer))
        MB_FAULT(verdict, MINEBASE_FAULT_FALSE_IMPOSSIBLE,
                 "the answer is Impossible, but a winning board exists");
    return MINEBASE_OK;
}
