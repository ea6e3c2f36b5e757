/* Constructing an answer and verifying it. */
#ifndef MB_ANSWER_SOLVE_H
#define MB_ANSWER_SOLVE_H

#include "game/verdict.h"
#include "verify/proof.h"

/* minebase_solve for a valid case, with the caller's prover and a message. */
minebase_status mb_solve(mb_prover *prover, mb_case c, minebase_answer *answer, mb_error *error);

/* Judges the claim that a case is Impossible. It stands only if proved, and falls only to a board
 * that was played; anything else is a failure, not a verdict. */
minebase_status mb_judge_impossible(mb_prover *prover, mb_case c, mb_verdict *verdict,
                                    mb_error *error);

#endif
