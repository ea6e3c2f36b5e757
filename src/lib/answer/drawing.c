/* Drawing a board, and minebase_svg. */
#include "answer/drawing.h"

#include "game/givens.h"

enum { CELL = 24, MARGIN = 4 };

static const char *const number_colours[] = {
    NULL, "#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000000", "#808080",
};

/* A covered cell with a mine drawn on it. */
static const char mine_symbol[] =
    "<defs><g id=\"mine\"><rect width=\"24\" height=\"24\" fill=\"#808080\"/>"
    "<path d=\"M0 0H24L0 24Z\" fill=\"#fff\"/>"
    "<rect x=\"2\" y=\"2\" width=\"20\" height=\"20\" fill=\"#b4b4b4\"/>"
    "<path d=\"M12 4V20M4 12H20M6.5 6.5l11 11M17.5 6.5l-11 11\" stroke=\"#000\" "
    "stroke-width=\"1.5\"/><circle cx=\"12\" cy=\"12\" r=\"5.5\"/>"
    "<circle cx=\"10\" cy=\"10\" r=\"1.4\" fill=\"#fff\"/></g></defs>\n";

void mb_drawing_open(mb_buffer *out, mb_case c, int width, int height)
{
    mb_buffer_printf(out,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                     "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%d\" height=\"%d\" "
                     "viewBox=\"%d %d %d %d\" font-family=\"DejaVu Sans, Verdana, sans-serif\">\n"
                     "<title>One-click Minesweeper: rows %d, columns %d, mines %d</title>\n"
                     "<rect x=\"%d\" y=\"%d\" width=\"100%%\" height=\"100%%\" fill=\"#808080\"/>\n"
                     "<rect width=\"%d\" height=\"%d\" fill=\"#d8d8d8\"/>\n",
                     width + 2 * MARGIN, height + 2 * MARGIN, -MARGIN, -MARGIN, width + 2 * MARGIN,
                     height + 2 * MARGIN, c.rows, c.cols, c.mines, -MARGIN, -MARGIN, width, height);
}

static void draw_grid(mb_buffer *out, const mb_board *board)
{
    mb_buffer_text(out, "<path stroke=\"#a0a0a0\" d=\"");
    for (int row = 1; row < board->rows; row++)
        mb_buffer_printf(out, "M0 %dH%d", row * CELL, board->cols * CELL);
    for (int col = 1; col < board->cols; col++)
        mb_buffer_printf(out, "M%d 0V%d", col * CELL, board->rows * CELL);
    mb_buffer_printf(out,
                     "M0 0\"/>\n<circle id=\"click\" cx=\"%d\" cy=\"%d\" r=\"10\" fill=\"#ffe600\" "
                     "stroke=\"#d00000\" stroke-width=\"2\"/>\n",
                     board->click_col * CELL + CELL / 2, board->click_row * CELL + CELL / 2);
}

static void draw_cell(mb_buffer *out, const mb_board *board, int row, int col)
{
    const int number = mb_board_number(board, row, col);
    if (mb_cells_has(&board->mines, row, col))
        mb_buffer_printf(out, "<use xlink:href=\"#mine\" x=\"%d\" y=\"%d\"/>\n", col * CELL,
                         row * CELL);
    else if (number > 0)
        mb_buffer_printf(out, "<text x=\"%d\" y=\"%d\" fill=\"%s\">%d</text>\n",
                         col * CELL + CELL / 2, row * CELL + CELL * 3 / 4, number_colours[number],
                         number);
}

void mb_draw_board(mb_buffer *out, const mb_board *board, int mines)
{
    mb_drawing_open(out, (mb_case){board->rows, board->cols, mines}, board->cols * CELL,
                    board->rows * CELL);
    mb_buffer_text(out, mine_symbol);
    draw_grid(out, board);
    mb_buffer_text(out, "<g font-size=\"16\" font-weight=\"bold\" text-anchor=\"middle\">\n");
    for (int row = 0; row < board->rows; row++)
        for (int col = 0; col < board->cols; col++)
            draw_cell(out, board, row, col);
    mb_buffer_text(out, "</g>\n</svg>\n");
}

minebase_status minebase_svg(const char *board, char **svg)
{
    *svg = NULL;
    mb_givens grid = {0};
    mb_error error;
    MB_TRY(mb_givens_add_text(&grid, span_of(board), &error));
    if (!grid.has_click || grid.safe_count + grid.mine_count < mb_cell_count(grid.shape))
        return MINEBASE_INVALID_INPUT;

    const mb_board cells = {grid.shape.rows, grid.shape.cols, grid.click.row, grid.click.col,
                            grid.mines};
    mb_buffer out = {0};
    mb_draw_board(&out, &cells, grid.mine_count);
    mb_buffer_add(&out, "", 1);
    if (out.failed)
        mb_buffer_free(&out);
    *svg = out.data;
    return *svg ? MINEBASE_OK : MINEBASE_NO_MEMORY;
}
