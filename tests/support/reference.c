#include "support/reference.h"

#include <string.h>

static bool is_on(const mb_board *board, int row, int col)
{
    return row >= 0 && row < board->rows && col >= 0 && col < board->cols;
}

static bool is_mine(const mb_board *board, int row, int col)
{
    return is_on(board, row, col) && mb_cells_has(&board->mines, row, col);
}

int slow_play(const mb_board *board, bool *hidden)
{
    static int queue[MB_MAX_CELLS];
    const int cols = board->cols;
    int left = 0;
    for (int cell = 0; cell < board->rows * cols; cell++) {
        hidden[cell] = !is_mine(board, cell / cols, cell % cols);
        left += hidden[cell];
    }
    int count = 0;
    queue[count++] = board->click_row * cols + board->click_col;
    hidden[queue[0]] = false;
    for (int i = 0; i < count; i++) {
        const int row = queue[i] / cols;
        const int col = queue[i] % cols;
        bool is_zero = true;
        for (int k = 0; k < 9; k++)
            is_zero = is_zero && !is_mine(board, row + k / 3 - 1, col + k % 3 - 1);
        for (int k = 0; is_zero && k < 9; k++) {
            const int r = row + k / 3 - 1;
            const int c = col + k % 3 - 1;
            if (is_on(board, r, c) && hidden[r * cols + c]) {
                hidden[r * cols + c] = false;
                queue[count++] = r * cols + c;
            }
        }
    }
    return left - count;
}

int slow_mine_count(const mb_board *board)
{
    int mines = 0;
    for (int row = 0; row < board->rows; row++)
        for (int col = 0; col < board->cols; col++)
            mines += is_mine(board, row, col);
    return mines;
}

bool slow_wins(const mb_board *board, int mines)
{
    static bool hidden[MB_MAX_CELLS];
    return is_on(board, board->click_row, board->click_col) &&
           !is_mine(board, board->click_row, board->click_col) && slow_mine_count(board) == mines &&
           slow_play(board, hidden) == 0;
}

int entry_safe_cells(const mb_entry *entry)
{
    int cells = 0;
    for (int i = 0; i < MB_BANDS; i++)
        cells += entry->bands[i].width * entry->bands[i].height;
    return cells;
}

bool slow_entry_wins(mb_case c, const mb_entry *entry)
{
    int widths[3 * 255 + 255] = {0};
    int depth = 0;
    for (int i = 0; i < MB_BANDS; i++)
        for (int k = 0; k < entry->bands[i].height; k++)
            widths[depth++] = entry->bands[i].width;

    /* Draw the board, encode it again, and require the same bytes. */
    mb_board board;
    mb_entry again = {0};
    int band = -1;
    mb_board_clear(&board, c.rows, c.cols);
    board.click_row = board.click_col = 0;
    for (int row = 0; row < c.rows; row++) {
        const int width = MB_MIN(widths[row], c.cols);
        for (int col = width; col < c.cols; col++)
            mb_cells_flip(&board.mines, row, col);
        if (width > 0 && (band < 0 || again.bands[band].width != width))
            again.bands[++band].width = (uint8_t)width;
        if (width > 0)
            again.bands[band].height++;
    }
    return memcmp(&again, entry, sizeof again) == 0 && slow_wins(&board, c.mines);
}

bool slow_is_valid(const mb_section *section, mb_case c)
{
    const mb_slice *slice = section->shapes[c.cols].slices;
    while (c.mines >= slice->end)
        slice++;
    mb_entry entry = section->pool[slice->shift + (uint32_t)c.mines];
    for (int i = 0; i < 2; i++) {
        if (entry.bands[i].width < mb_slice_cut(*slice, i))
            return false;
        entry.bands[i].width -= mb_slice_cut(*slice, i);
    }
    return mb_entry_fits(&entry, c.rows, c.cols) &&
           (!mb_entry_has_board(&entry) || entry_safe_cells(&entry) == mb_safe_cells(c));
}

void board_from_bits(mb_board *board, int rows, int cols, uint32_t layout, int click)
{
    mb_board_clear(board, rows, cols);
    for (int row = 0; row < rows; row++)
        board->mines.row[row][0] = layout >> (row * cols) & ((1U << cols) - 1);
    board->click_row = click / cols;
    board->click_col = click % cols;
}
