/* tatham: a game ID for Simon Tatham's Mines, one a line. */
#include "writers/format.h"

enum { FEWEST_SAFE_CELLS = 9 };

static const char *refuse(const mb_item *it)
{
    return mb_safe_cells(it->asked) < FEWEST_SAFE_CELLS ? "that game needs at least 9 safe cells"
                                                        : NULL;
}

static void write_item(mb_buffer *out, MB_UNUSED const document *doc, const mb_item *it)
{
    mb_board scratch;
    const mb_board *const board = mb_item_cells(it, &scratch);
    mb_buffer_printf(out, "%dx%dn%d:%d,%d,u", board->cols, board->rows, it->asked.mines,
                     board->click_col, board->click_row);
    const int cells = board->rows * board->cols;
    for (int first = 0; first < cells; first += 4) {
        int digit = 0;
        for (int cell = first; cell < first + 4; cell++)
            digit = digit * 2 + (cell < cells && mb_cells_has(&board->mines, cell / board->cols,
                                                              cell % board->cols));
        mb_buffer_add(out, &"0123456789abcdef"[digit], 1);
    }
    mb_buffer_text(out, "\n");
}

const format format_tatham = {.name = "tatham",
                              .traits = FORMAT_BOARDS,
                              .bytes_per_cell = 1,
                              .write = write_item,
                              .refuse = refuse};
