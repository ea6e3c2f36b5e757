/* A board: any layout of mines, stored as one bit per cell, with any click. */
#ifndef MB_GAME_BOARD_H
#define MB_GAME_BOARD_H

#include "game/entry.h"

enum { MB_ROW_WORDS = (MINEBASE_MAX_SIDE + 63) / 64, MB_NO_CLICK = -1 };

/* A set of cells. Column c is bit c % 64 of word c / 64. Only the rows and words that the board
 * needs are ever set or read, and in those the bits past its last column are zero. */
typedef struct {
    uint64_t row[MINEBASE_MAX_SIDE][MB_ROW_WORDS];
} mb_cells;

typedef struct {
    int rows;
    int cols;
    int click_row; /* or MB_NO_CLICK */
    int click_col;
    mb_cells mines;
} mb_board;

static inline int mb_row_words(int cols)
{
    return (cols + 63) / 64;
}

/* Word number `word` of a row in which just the first `count` cells are set. */
static inline uint64_t mb_first_cells(int count, int word)
{
    const int bits = count - 64 * word;
    if (bits >= 64)
        return UINT64_MAX;
    return bits <= 0 ? 0 : (UINT64_C(1) << bits) - 1;
}

static inline bool mb_cells_has(const mb_cells *cells, int row, int col)
{
    return cells->row[row][col / 64] >> (col % 64) & 1;
}

static inline void mb_cells_flip(mb_cells *cells, int row, int col)
{
    cells->row[row][col / 64] ^= UINT64_C(1) << (col % 64);
}

static inline bool mb_board_is_click(const mb_board *board, int row, int col)
{
    return row == board->click_row && col == board->click_col;
}

static inline mb_cell mb_board_click(const mb_board *board)
{
    return (mb_cell){board->click_row, board->click_col};
}

static inline void mb_board_set_click(mb_board *board, mb_cell click)
{
    board->click_row = click.row;
    board->click_col = click.col;
}

/* The set's member with this index, counting from 0 in row-major order. There must be one. */
mb_cell mb_cells_at(const mb_cells *cells, int cols, int index);

/* No mines and no click. */
void mb_board_clear(mb_board *board, int rows, int cols);

/* Mines everywhere but at the click. */
void mb_board_surround(mb_board *board, int rows, int cols, mb_cell click);

/* Unlike an assignment, it copies only the rows in use. */
void mb_board_copy(mb_board *copy, const mb_board *board);

/* The board of an entry that fits the shape. */
void mb_board_expand(mb_board *board, int rows, int cols, const mb_entry *entry);

/* The number that a revealed cell shows: the mines among its neighbours. */
int mb_board_number(const mb_board *board, int row, int col);

/* Writes a byte for each cell of a row: the symbol for a safe cell, a mine or the click. */
void mb_board_row_cells(const mb_board *board, int row, const char symbols[3], char *out);

/* Writes the rows as text, each followed by `ending` (one or two characters), and returns where
 * they end. */
char *mb_board_rows(const mb_board *board, const char *ending, char *out);

#endif
