/* text: the rows, or Impossible. */
#include "writers/format.h"

static void write_item(mb_buffer *out, const document *doc, const mb_item *it)
{
    mb_item_add_rows(out, it, "\n", MB_IMPOSSIBLE);
    mb_buffer_add(out, "\n\n", doc->several ? 2 : 1);
}

const format format_text = {.name = "text", .bytes_per_cell = 1, .write = write_item};
