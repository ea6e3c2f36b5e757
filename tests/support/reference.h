/* The rules of the game, cell by cell and as plainly as can be, to hold the fast code against. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "game/board.h"
#include "table/section.h"

/* Returns the number of safe cells left hidden, and marks them in hidden[row * cols + col]. */
int slow_play(const mb_board *board, bool *hidden);

int slow_mine_count(const mb_board *board);
bool slow_wins(const mb_board *board, int mines);

int entry_safe_cells(const mb_entry *entry);

/* Whether an entry, which may hold anything, is the one encoding of a winning board. */
bool slow_entry_wins(mb_case c, const mb_entry *entry);

/* What mb_section_is_valid asks of one case. */
bool slow_is_valid(const mb_section *section, mb_case c);

/* Cell i is a mine if bit i of the layout is set. */
void board_from_bits(mb_board *board, int rows, int cols, uint32_t layout, int click);

#endif
