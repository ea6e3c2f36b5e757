/* minebase_board: any board. It is opaque, so that later releases can change it. */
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
