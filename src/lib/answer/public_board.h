/* minebase_board: any board, behind a handle so that it can grow. */
#ifndef MB_ANSWER_PUBLIC_BOARD_H
#define MB_ANSWER_PUBLIC_BOARD_H

#include "game/board.h"

struct minebase_board {
    mb_case asked;
    mb_board cells;
};

/* Copies a winning board. Fails only with MINEBASE_NO_MEMORY. */
minebase_status mb_public_board_new(mb_case c, const mb_board *cells, minebase_board **board);

#endif
