/* The public calls on a minebase_board. */
#include "answer/public_board.h"

#include <string.h>

#include "answer/solve.h"

minebase_status mb_public_board_new(mb_case c, const mb_board *cells, minebase_board **board)
{
    *board = malloc(sizeof **board);
    if (!*board)
        return MINEBASE_NO_MEMORY;
    (*board)->asked = c;
    mb_board_copy(&(*board)->cells, cells);
    return MINEBASE_OK;
}

minebase_status minebase_solve_click(int rows, int cols, int mines, const minebase_cell *click,
                                     minebase_board **board)
{
    const mb_case c = {rows, cols, mines};
    mb_error error;
    *board = NULL;
    MB_TRY(mb_click_validate(c, click, &error));
    mb_prover prover = {0};
    mb_board cells;
    bool solvable = false;
    const minebase_status status = mb_solve_board(&prover, c, click, &cells, &solvable, &error);
    mb_prover_free(&prover);
    return status == MINEBASE_OK && solvable ? mb_public_board_new(c, &cells, board) : status;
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
