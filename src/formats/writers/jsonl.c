/* jsonl: one JSON object a line. */
#include "writers/json.h"

static void write_item(mb_buffer *out, const document *doc, const mb_item *it)
{
    json_add_item(out, doc, it);
    mb_buffer_text(out, "\n");
}

const format format_jsonl = {
    .name = "jsonl", .traits = FORMAT_WRONG, .bytes_per_cell = 1, .write = write_item};
