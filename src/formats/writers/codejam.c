/* codejam: the contest's output. */
#include "writers/format.h"

static void write_item(mb_buffer *out, MB_UNUSED const document *doc, const mb_item *it)
{
    mb_item_add_rows(out, it, "\n", MB_IMPOSSIBLE);
    mb_buffer_text(out, "\n");
}

const format format_codejam = {.name = "codejam",
                               .traits = FORMAT_WRONG | FORMAT_NUMBERED,
                               .bytes_per_cell = 1,
                               .write = write_item};
