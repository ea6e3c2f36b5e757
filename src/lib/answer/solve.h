/* Constructing an answer and verifying it. */
#ifndef MB_ANSWER_SOLVE_H
#define MB_ANSWER_SOLVE_H

#include "game/verdict.h"
#include "verify/proof.h"

/* minebase_solve for a valid case, with the caller's prover and a message. */
minebase_status mb_solve(mb_prover *prover, mb_case c, minebase_answer *answer, mb_error *error);

/* The same for a valid click, with the board as cells. *solvable says whether there is one. */
minebase_status mb_solve_board(mb_prover *prover, mb_case c, const mb_cell *click, mb_board *board,
                               bool *solvable, mb_error *error);

/* Judges the claim that a case is Impossible. It stands only if proved, and falls only to a board
 * that was played, which is left in *board; anything else is a failure, not a verdict. */
minebase_status mb_judge_impossible(mb_prover *prover, mb_case c, const mb_cell *click,
                                    mb_board *board, mb_verdict *verdict, mb_error *error);

#endif
