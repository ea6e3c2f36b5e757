/* verdicts: a line an answer, 1 if it has a board and 0 for Impossible. */
#include "writers/format.h"

static void write_item(mb_buffer *out, MB_UNUSED const document *doc, const mb_item *it)
{
    mb_buffer_add(out, mb_item_has_board(it) ? "1\n" : "0\n", 2);
}

const format format_verdicts = {.name = "verdicts", .write = write_item};
