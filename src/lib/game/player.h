/* Plays any board from its click. It knows the rules of the game and nothing of the solver. */
#ifndef MB_GAME_PLAYER_H
#define MB_GAME_PLAYER_H

#include "game/board.h"

typedef struct {
    int mines;
    int hidden; /* safe cells that the click does not reveal */
} mb_played;

/* The click must be a safe cell of the board. `hidden` receives the unrevealed safe cells. */
mb_played mb_play(const mb_board *board, mb_cells *hidden, mb_isa isa);

/* Finds the cells with no mine on or around them, and returns how many there are. */
int mb_find_zeros(const mb_board *board, mb_cells *zeros, mb_isa isa);

#endif
