/* mbf: the Minesweeper Board Format that desktop clones load. It does not store the click. */
#include "writers/format.h"

static void add_pair(mb_buffer *out, int first, int second)
{
    const uint8_t bytes[] = {(uint8_t)first, (uint8_t)second};
    mb_buffer_add(out, bytes, sizeof bytes);
}

static void write_item(mb_buffer *out, MB_UNUSED const document *doc, const mb_item *it)
{
    mb_board scratch;
    const mb_board *const board = mb_item_cells(it, &scratch);
    add_pair(out, board->cols, board->rows);
    add_pair(out, it->asked.mines / 256, it->asked.mines % 256);
    for (int row = 0; row < board->rows; row++)
        for (int col = 0; col < board->cols; col++)
            if (mb_cells_has(&board->mines, row, col))
                add_pair(out, col, row);
}

const format format_mbf = {.name = "mbf",
                           .traits = FORMAT_BINARY | FORMAT_SINGLE | FORMAT_BOARDS,
                           .bytes_per_cell = 2,
                           .write = write_item};
