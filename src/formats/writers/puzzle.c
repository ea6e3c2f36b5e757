/* A puzzle as a line of JSON, with its answer and a prompt for a language model. */
#include "dataset/puzzle_text.h"
#include "writers/format.h"

#define NEWLINE "\\n"

static void write_item(mb_buffer *out, MB_UNUSED const document *doc, const mb_item *it)
{
    const mb_case c = it->asked;
    mb_buffer_text(out, "{\"id\":\"");
    mb_puzzle_add_id(out, c, it->puzzle);
    mb_buffer_printf(out, "\",\"rows\":%d,\"cols\":%d,\"mines\":%d,\"puzzle\":\"", c.rows, c.cols,
                     c.mines);
    mb_puzzle_add_grid(out, it->puzzle, NEWLINE);
    mb_buffer_text(out, "\",\"solutions\":");
    mb_buffer_number(out, it->solutions);
    if (it->level > 0)
        mb_buffer_printf(out, ",\"level\":%d", it->level);
    mb_buffer_text(out, ",\"answer\":\"");
    mb_item_add_rows(out, it, NEWLINE, MB_IMPOSSIBLE);
    mb_buffer_text(out, "\",\"prompt\":\"");
    mb_puzzle_add_prompt(out, c, it->puzzle, NEWLINE);
    mb_buffer_text(out, "\"}\n");
}

const format format_puzzle = {.name = "jsonl", .bytes_per_cell = 1, .write = write_item};
