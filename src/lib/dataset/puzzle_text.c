/* These texts are part of the released streams, so they must not change. */
#include "dataset/puzzle_text.h"

#include <inttypes.h>

#include "base/humanize.h"
#include "base/random.h"

static char symbol_at(const mb_givens *puzzle, mb_cell cell)
{
    if (puzzle->has_click && mb_cells_equal(cell, puzzle->click))
        return 'c';
    if (mb_cells_has(&puzzle->mines, cell.row, cell.col))
        return '*';
    return mb_cells_has(&puzzle->safe, cell.row, cell.col) ? '.' : '?';
}

void mb_puzzle_add_id(mb_buffer *out, mb_case c, const mb_givens *puzzle)
{
    uint64_t hash = 0;
    for (mb_cell cell = {0, 0}; cell.row < puzzle->shape.rows; cell.row++)
        for (cell.col = 0; cell.col < puzzle->shape.cols; cell.col++)
            hash = mb_mix(hash + (uint8_t)symbol_at(puzzle, cell));
    mb_buffer_printf(out, "%dx%d-%d-%016" PRIx64, c.rows, c.cols, c.mines, hash);
}

void mb_puzzle_add_grid(mb_buffer *out, const mb_givens *puzzle, const char *newline)
{
    for (mb_cell cell = {0, 0}; cell.row < puzzle->shape.rows; cell.row++) {
        mb_buffer_text(out, cell.row > 0 ? newline : "");
        for (cell.col = 0; cell.col < puzzle->shape.cols; cell.col++)
            mb_buffer_add(out, &(char){symbol_at(puzzle, cell)}, 1);
    }
}

void mb_puzzle_add_prompt(mb_buffer *out, mb_case c, const mb_givens *puzzle, const char *newline)
{
    mb_buffer_printf(
        out,
        "Complete this Minesweeper grid of %s and %s so that one click wins. In it, c is the safe "
        "cell that is clicked, . is a safe cell, * is a mine and ? is undecided.%s%s",
        mb_counted((uint64_t)c.rows, "row").text, mb_counted((uint64_t)c.cols, "column").text,
        newline, newline);
    mb_puzzle_add_grid(out, puzzle, newline);
    mb_buffer_printf(
        out,
        "%s%s"
        "Replace each ? with . or * and change nothing else. The grid must have exactly %s in all, "
        "counting any that are shown. The click reveals its own cell. Whenever a revealed cell has "
        "no mine among its up to 8 neighbours (diagonals included), they are all revealed too, and "
        "so on. The click wins if every safe cell is revealed.%s%s"
        "End your reply with the completed grid, one row a line, or with the word Impossible if no "
        "completion wins. Put that answer between <answer> and </answer>.",
        newline, newline, mb_counted((uint64_t)c.mines, "mine").text, newline, newline);
}
