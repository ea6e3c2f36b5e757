/* Making boards and reading their cells. */
#include "game/board.h"

#include <string.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

mb_cell mb_cells_at(const mb_cells *cells, int cols, int index)
{
    for (int row = 0;; row++)
        for (int word = 0; word < mb_row_words(cols); word++)
            for (uint64_t bits = cells->row[row][word]; bits != 0; bits &= bits - 1, index--)
                if (index == 0)
                    return (mb_cell){row, 64 * word + __builtin_ctzll(bits)};
}

void mb_board_clear(mb_board *board, int rows, int cols)
{
    board->rows = rows;
    board->cols = cols;
    board->click_row = board->click_col = MB_NO_CLICK;
    memset(board->mines.row, 0, (size_t)rows * sizeof board->mines.row[0]);
}

void mb_board_surround(mb_board *board, int rows, int cols, mb_cell click)
{
    mb_board_expand(board, rows, cols, &(mb_entry){0}); /* no bands: all mines */
    mb_cells_flip(&board->mines, click.row, click.col);
    mb_board_set_click(board, click);
}

void mb_board_copy(mb_board *copy, const mb_board *board)
{
    copy->rows = board->rows;
    copy->cols = board->cols;
    mb_board_set_click(copy, mb_board_click(board));
    memcpy(&copy->mines, &board->mines, (size_t)board->rows * sizeof board->mines.row[0]);
}

void mb_board_expand(mb_board *board, int rows, int cols, const mb_entry *entry)
{
    board->rows = rows;
    board->cols = cols;
    board->click_row = board->click_col = 0;
    for (int word = 0; word < mb_row_words(cols); word++) {
        const uint64_t whole = mb_first_cells(cols, word);
        int row = 0;
        for (int i = 0; i < MB_BANDS; i++) {
            const uint64_t mines = whole & ~mb_first_cells(entry->bands[i].width, word);
            for (const int end = row + entry->bands[i].height; row < end; row++)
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

/* Expands eight bits to eight bytes of 0 or 1, lowest first. */
static uint64_t bits_to_bytes(uint8_t bits)
{
    const uint64_t own_bit = bits * EACH_BYTE & UINT64_C(0x8040201008040201);
    return (own_bit + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
}

void mb_board_row_cells(const mb_board *board, int row, const char symbols[3], char *restrict out)
{
    const uint64_t safe = (uint8_t)symbols[0] * EACH_BYTE;
    const uint64_t to_mine = (uint8_t)(symbols[0] ^ symbols[1]);
    const unsigned cols = (unsigned)board->cols;
    for (unsigned col = 0; col < cols; col += 8) {
        uint64_t eight =
            safe ^ bits_to_bytes((uint8_t)(board->mines.row[row][col / 64] >> col % 64)) * to_mine;
        if (col + 8 <= cols) {
            eight = MB_LITTLE_ENDIAN(eight);
            memcpy(out + col, &eight, sizeof eight);
        } else {
            for (unsigned rest = col; rest < cols; rest++, eight >>= 8)
                out[rest] = (char)eight;
        }
    }
    if (row == board->click_row)
        out[board->click_col] = symbols[2];
}

char *mb_board_rows(const mb_board *board, const char *ending, char *out)
{
    for (int row = 0; row < board->rows; row++) {
        mb_board_row_cells(board, row, ".*c", out);
        out += board->cols;
        *out++ = ending[0];
        if (ending[1] != '\0')
            *out++ = ending[1];
    }
    return out;
}
