/* Verifying boards and claims of Impossible, for one case and for a whole shape. */
#include "verify/check.h"

#include <stdlib.h>

#include "game/verdict.h"

minebase_status mb_reject(mb_case c, const char *reason, mb_error *error)
{
    return MB_FAIL(error, MINEBASE_CHECK_FAILED, "case %d %d %d: %s", c.rows, c.cols, c.mines,
                   reason);
}

minebase_status mb_check_impossible(mb_prover *prover, mb_case c, const mb_cell *click,
                                    mb_error *error)
{
    switch (mb_prove_impossible(prover, c, click)) {
    case MB_PROVED:
        return MINEBASE_OK;
    case MB_REFUTED:
        return mb_reject(c, "the answer is Impossible, but a board exists", error);
    case MB_OUT_OF_BUDGET:
        return mb_reject(c, "the answer is Impossible, which the search cannot prove", error);
    default:
        return MB_FAIL_MEMORY(error);
    }
}

minebase_status mb_check_board(mb_case c, const mb_cell *click, const mb_board *board,
                               mb_error *error)
{
    mb_verdict verdict;
    mb_verdict_clear(&verdict);
    mb_judge_board(board, c.mines, click, &verdict);
    return verdict.fault == MINEBASE_FAULT_NONE ? MINEBASE_OK
                                                : mb_reject(c, verdict.message, error);
}

minebase_status mb_check_entry(mb_prover *prover, mb_case c, const mb_entry *entry, mb_error *error)
{
    if (!mb_entry_fits(entry, c.rows, c.cols))
        return mb_reject(c, "the entry's bands are malformed or overrun the board", error);
    if (!mb_entry_has_board(entry))
        return mb_check_impossible(prover, c, NULL, error);
    mb_board board;
    mb_board_expand(&board, c.rows, c.cols, entry);
    return mb_check_board(c, NULL, &board, error);
}

void mb_checker_free(mb_checker *checker)
{
    mb_prover_free(&checker->prover);
    free(checker->player);
    *checker = (mb_checker){0};
}

size_t mb_checker_bytes(int rows, int cols)
{
    return mb_lockstep_bytes(rows, cols) + mb_proof_bytes(MB_MAX(rows, cols));
}

minebase_status mb_check_shape(mb_checker *checker, int rows, int cols, const mb_entry *entries,
                               mb_error *error)
{
    if (!checker->player)
        checker->player = mb_lockstep_new();
    if (!checker->player)
        return MB_FAIL_MEMORY(error);

    /* Each case that the lockstep player does not confirm as won, including each Impossible, is
     * checked on its own. */
    for (int first = 0; first < rows * cols; first += MB_LANES) {
        uint64_t won[MB_LANE_WORDS];
        mb_lockstep_play(checker->player, (mb_case){rows, cols, first}, entries, MB_BEST_ISA, won);
        for (int word = 0; word < MB_LANE_WORDS; word++) {
            uint64_t rest = mb_first_cells(rows * cols - first, word) & ~won[word];
            for (; rest != 0; rest &= rest - 1) {
                const mb_case c = {rows, cols, first + 64 * word + __builtin_ctzll(rest)};
                MB_TRY(mb_check_entry(&checker->prover, c, &entries[c.mines], error));
            }
        }
    }
    return MINEBASE_OK;
}
