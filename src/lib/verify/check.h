/* Verifies answers: a board is played, Impossible is proved. Nothing here calls
 * the solver. A wrong answer is MINEBASE_CHECK_FAILED, with a message that names the case. */
#ifndef MB_VERIFY_CHECK_H
#define MB_VERIFY_CHECK_H

#include "game/board.h"
#include "verify/lockstep.h"
#include "verify/proof.h"

/* Returns MINEBASE_CHECK_FAILED, with the case and the reason as its message. */
minebase_status mb_reject(mb_case c, const char *reason, mb_error *error);

minebase_status mb_check_impossible(mb_prover *prover, mb_case c, const mb_cell *click,
                                    mb_error *error);

/* The board has the case's shape. */
minebase_status mb_check_board(mb_case c, const mb_cell *click, const mb_board *board,
                               mb_error *error);

/* Checks an entry, whether it has a board or says Impossible. */
minebase_status mb_check_entry(mb_prover *prover, mb_case c, const mb_entry *entry,
                               mb_error *error);

/* Working memory for checking whole shapes, for one thread. A zeroed checker is ready. */
typedef struct {
    mb_prover prover;
    mb_lockstep *player;
} mb_checker;

void mb_checker_free(mb_checker *checker);

/* The most memory that checking shapes of up to this size takes. */
size_t mb_checker_bytes(int rows, int cols);

/* Checks entries[mines] for every case of the shape, and stops at the first that is wrong. */
minebase_status mb_check_shape(mb_checker *checker, int rows, int cols, const mb_entry *entries,
                               mb_error *error);

#endif
