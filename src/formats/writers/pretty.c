/* pretty: the board as a player sees it after the click. */
#include "base/humanize.h"
#include "writers/explain.h"
#include "writers/format.h"

/* The classic colours of 1 to 8 on the classic grey, from the 256-colour palette, which looks the
 * same in light and dark terminals. */
static const char *const number_styles[] = {
    "38;5;246;48;5;252",   "1;38;5;21;48;5;252", "1;38;5;28;48;5;252",
    "1;38;5;196;48;5;252", "1;38;5;18;48;5;252", "1;38;5;88;48;5;252",
    "1;38;5;30;48;5;252",  "1;38;5;16;48;5;252", "1;38;5;244;48;5;252",
};
static const char mine_style[] = "1;38;5;16;48;5;246";
static const char click_style[] = "1;38;5;16;48;5;226";

/* Each cell is a symbol with a space on either side, which it shares with its neighbours. The
 * click has brackets there instead. */
static void write_row(mb_buffer *out, const mb_board *board, int row, bool colour)
{
    const char *current = NULL;
    for (int col = 0; col < board->cols; col++) {
        const bool is_mine = mb_cells_has(&board->mines, row, col);
        const bool is_click = mb_board_is_click(board, row, col);
        const bool after_click = mb_board_is_click(board, row, col - 1);
        const int number = is_mine ? 0 : mb_board_number(board, row, col);
        const char *const style = is_click  ? click_style
                                  : is_mine ? mine_style
                                            : number_styles[number];

        if (after_click)
            mb_buffer_text(out, "]");
        if (colour && style != current)
            mb_buffer_printf(out, "\033[0;%sm", style);
        current = style;
        if (!after_click)
            mb_buffer_text(out, is_click ? "[" : " ");
        mb_buffer_add(out, is_mine ? "*" : &".12345678"[number], 1);
    }
    if (mb_board_is_click(board, row, board->cols - 1))
        mb_buffer_text(out, "]");
    else if (colour)
        mb_buffer_text(out, " ");
    mb_buffer_text(out, colour ? "\033[0m\n" : "\n");
}

static void write_item(mb_buffer *out, const document *doc, const mb_item *it)
{
    if (mb_item_has_board(it)) {
        mb_board scratch;
        const mb_board *const board = mb_item_cells(it, &scratch);
        mb_buffer_printf(out, "%dx%d with %s: click row %d, column %d\n", board->rows, board->cols,
                         mb_counted((uint64_t)it->asked.mines, "mine").text, board->click_row + 1,
                         board->click_col + 1);
        for (int row = 0; row < board->rows; row++)
            write_row(out, board, row, doc->colour);
    } else {
        const explanation why = explain_impossible(it->asked, it->click);
        for (int i = 0; i < why.count; i++)
            mb_buffer_printf(out, "%s\n", why.lines[i]);
    }
    if (doc->several)
        mb_buffer_text(out, "\n");
}

const format format_pretty = {.name = "pretty", .bytes_per_cell = 12, .write = write_item};
