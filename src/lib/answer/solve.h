/* Constructing an answer and verifying it. */
#ifndef MB_ANSWER_SOLVE_H
#define MB_ANSWER_SOLVE_H

#include "game/verdict.h"
#include "verify/proof.h"

/* minebase_solve for a valid case, with the caller's prover and a message. */
minebase_status mb_solve(mb_prover *prover, mb_case c, minebase_answer *answer, mb_error *error);

/* Like mb_solve, with a click that is valid or NULL, and the board as cells. *solvable says whether
 * there is a board. */
minebase_status mb_solve_board(mb_prover *prover, mb_case c, const mb_cell *click, mb_board *board,
                               bool *solvable, mb_error *error);

/* Judges the claim that a case is Impossible. It is right only if the search proves it, and wrong
 * only if a board is played and wins; that board is left in *board. If neither happens, the call
 * fails and there is no verdict. */
minebase_status mb_judge_impossible(mb_prover *prover, mb_case c, const mb_cell *click,
                                    mb_board *board, mb_verdict *verdict, mb_error *error);

#endif
