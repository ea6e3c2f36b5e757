/* minebase_board: any board, behind a handle so that it can grow. */
#include <stdlib.h>
#include <string.h>

#include "answer/solve.h"
#include "sample/sampler.h"
#include "solver/rule.h"
#include "verify/check.h"

/* An item of `minebase sample` spends this many random numbers on its two shares and its case. */
enum { DRAWS_BEFORE_BOARD = 4 };

struct minebase_board {
    mb_case asked;
    mb_board cells;
};

static minebase_status sample(mb_prover *prover, minebase_board *board, const mb_cell *click,
                              uint64_t seed, bool *solvable, mb_error *error)
{
    *solvable = mb_is_solvable(board->asked, click);
    if (!*solvable)
        return mb_check_impossible(prover, board->asked, click, error);
    mb_sampler *const sampler = malloc(sizeof *sampler);
    if (!sampler)
        return MB_FAIL_MEMORY(error);
    mb_random random = mb_random_stream(seed, 0);
    for (int i = 0; i < DRAWS_BEFORE_BOARD; i++)
        mb_random_next(&random);
    mb_sample_board(sampler, board->asked, click, &random, &board->cells);
    free(sampler);
    return mb_check_board(board->asked, click, &board->cells, error);
}

/* Without a seed, the board is the construction's. */
static minebase_status make_board(mb_case c, const mb_cell *click, const uint64_t *seed,
                                  minebase_board **made)
{
    mb_error error;
    *made = NULL;
    MB_TRY(mb_click_validate(c, click, &error));
    minebase_board *const board = malloc(sizeof *board);
    if (!board)
        return MINEBASE_NO_MEMORY;
    board->asked = c;

    mb_prover prover = {0};
    bool solvable = false;
    const minebase_status status =
        seed ? sample(&prover, board, click, *seed, &solvable, &error)
             : mb_solve_board(&prover, c, click, &board->cells, &solvable, &error);
    mb_prover_free(&prover);
    if (status == MINEBASE_OK && solvable)
        *made = board;
    else
        free(board);
    return status;
}

minebase_status minebase_solve_click(int rows, int cols, int mines, const minebase_cell *click,
                                     minebase_board **board)
{
    return make_board((mb_case){rows, cols, mines}, click, NULL, board);
}

minebase_status minebase_sample(int rows, int cols, int mines, const minebase_cell *click,
                                uint64_t seed, minebase_board **board)
{
    return make_board((mb_case){rows, cols, mines}, click, &seed, board);
}

void minebase_board_free(minebase_board *board)
{
    free(board);
}

minebase_case minebase_board_case(const minebase_board *board)
{
    return board->asked;
}

minebase_cell minebase_board_click(const minebase_board *board)
{
    return mb_board_click(&board->cells);
}

bool minebase_board_is_mine(const minebase_board *board, int row, int col)
{
    return row >= 0 && row < board->asked.rows && col >= 0 && col < board->asked.cols &&
           mb_cells_has(&board->cells.mines, row, col);
}

size_t minebase_board_text(const minebase_board *board, char *buffer, size_t size)
{
    const size_t stride = (size_t)board->asked.cols + 1;
    const size_t length = (size_t)board->asked.rows * stride;
    if (size == 0)
        return length;
    const size_t written = MB_MIN(length, size - 1);
    for (size_t at = 0; at < written; at += stride) {
        char line[MINEBASE_MAX_SIDE + 1];
        mb_board_row_cells(&board->cells, (int)(at / stride), ".*c", line);
        line[stride - 1] = '\n';
        memcpy(buffer + at, line, MB_MIN(stride, written - at));
    }
    buffer[written] = '\0';
    return length;
}
