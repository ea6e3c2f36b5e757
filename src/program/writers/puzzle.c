/* A puzzle as a line of JSON, with its answer and a prompt for a language model. The prompt is the
 * same whether or not there is a solution. No value needs any escape but that of a newline, so the
 * line is written directly. */

#include <inttypes.h>

#include "base/random.h"
#include "base/words.h"
#include "writers/format.h"

#define NEWLINE "\\n"

static char symbol_at(const mb_givens *puzzle, mb_cell cell)
{
    if (mb_cells_equal(cell, puzzle->click))
        return 'c';
    if (mb_cells_has(&puzzle->mines, cell.row, cell.col))
        return '*';
    return mb_cells_has(&puzzle->safe, cell.row, cell.col) ? '.' : '?';
}

static uint64_t hash_of(const mb_givens *puzzle)
{
    uint64_t hash = 0;
    for (mb_cell cell = {0, 0}; cell.row < puzzle->shape.rows; cell.row++)
        for (cell.col = 0; cell.col < puzzle->shape.cols; cell.col++)
            hash = mb_mix(hash + (uint8_t)symbol_at(puzzle, cell));
    return hash;
}

static void add_grid(mb_buffer *out, const mb_givens *puzzle)
{
    for (mb_cell cell = {0, 0}; cell.row < puzzle->shape.rows; cell.row++) {
        mb_buffer_text(out, cell.row > 0 ? NEWLINE : "");
        for (cell.col = 0; cell.col < puzzle->shape.cols; cell.col++)
            mb_buffer_add(out, &(char){symbol_at(puzzle, cell)}, 1);
    }
}

static void add_prompt(mb_buffer *out, mb_case c, const mb_givens *puzzle)
{
    mb_buffer_printf(
        out,
        "Complete this Minesweeper grid of %s and %s so that one click wins. In it, c is the safe "
        "cell that is clicked, . is a safe cell, * is a mine and ? is undecided." NEWLINE NEWLINE,
        mb_counted((uint64_t)c.rows, "row").text, mb_counted((uint64_t)c.cols, "column").text);
    add_grid(out, puzzle);
    mb_buffer_printf(
        out,
        NEWLINE NEWLINE
        "Replace each ? with . or * and change nothing else. The grid must have exactly %s in all, "
        "counting any that are shown. The click reveals its own cell. Whenever a revealed cell has "
        "no mine among its up to 8 neighbours (diagonals included), they are all revealed too, and "
        "so on. The click wins if every safe cell is revealed." NEWLINE NEWLINE
        "End your reply with the completed grid, one row a line, or with the word Impossible if no "
        "completion wins. Put that answer between <answer> and </answer>.",
        mb_counted((uint64_t)c.mines, "mine").text);
}

static void write_item(mb_buffer *out, MB_UNUSED const document *doc, const mb_item *it)
{
    const mb_case c = it->asked;
    const mb_givens *const puzzle = it->puzzle;
    mb_buffer_printf(out,
                     "{\"id\":\"%dx%d-%d-%016" PRIx64
                     "\",\"rows\":%d,\"cols\":%d,\"mines\":%d,\"puzzle\":\"",
                     c.rows, c.cols, c.mines, hash_of(puzzle), c.rows, c.cols, c.mines);
    add_grid(out, puzzle);
    mb_buffer_printf(out, "\",\"solutions\":%" PRIu32 ",\"answer\":\"", it->solutions);
    item_add_rows(out, it, NEWLINE, MB_IMPOSSIBLE);
    mb_buffer_text(out, "\",\"prompt\":\"");
    add_prompt(out, c, puzzle);
    mb_buffer_text(out, "\"}\n");
}

const format format_puzzle = {.name = "puzzle", .bytes_per_cell = 1, .write = write_item};
