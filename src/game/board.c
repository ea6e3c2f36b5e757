/* Making boards and reading their cells. */
#include "game/board.h"

#include <string.h>

void mb_board_clear(mb_board *board, int rows, int cols)
{
    board->rows = rows;
    board->cols = cols;
    board->click_row = board->click_col = MB_NO_CLICK;
    memset(board->mines.row, 0, (size_t)rows * sizeof board->mines.row[0]);
}

void mb_board_expand(mb_board *board, int rows, int cols, const mb_record *record)
{
    board->rows = rows;
    board->cols = cols;
    board->click_row = board->click_col = 0;
    for (int word = 0; word < mb_row_words(cols); word++) {
        const uint64_t whole = mb_first_cells(cols, word);
        int row = 0;
        for (int i = 0; i < MB_BANDS; i++) {
            const uint64_t mines = whole & ~mb_first_cells(record->bands[i].width, word);
            for (const int end = row + record->bands[i].height; row < end; row++)
                board->mines.row[row][word] = mines;
        }
        for (; row < rows; row++)
            board->mines.row[row][word] = whole;
    }
}

int mb_board_number(const mb_board *board, int row, int col)
{
    int mines = 0;
    for (int r = MB_MAX(row - 1, 0); r <= MB_MIN(row + 1, board->rows - 1); r++)
        for (int c = MB_MAX(col - 1, 0); c <= MB_MIN(col + 1, board->cols - 1); c++)
            mines += mb_cells_has(&board->mines, r, c);
    return mines;
}

void mb_board_row_cells(const mb_board *board, int row, const char symbols[3], char *restrict out)
{
    for (int col = 0; col < board->cols; col++)
        out[col] = symbols[mb_cells_has(&board->mines, row, col)];
    if (row == board->click_row)
        out[board->click_col] = symbols[2];
}
