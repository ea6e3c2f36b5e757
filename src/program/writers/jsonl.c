/* jsonl: one JSON object a line. No value ever needs escaping, so it is written directly. */
#include "writers/format.h"

static void write_item(mb_buffer *out, const document *doc, const mb_item *it)
{
    mb_buffer_text(out, "{\"rows\":");
    mb_buffer_number(out, (uint64_t)it->asked.rows);
    mb_buffer_text(out, ",\"cols\":");
    mb_buffer_number(out, (uint64_t)it->asked.cols);
    mb_buffer_text(out, ",\"mines\":");
    mb_buffer_number(out, (uint64_t)it->asked.mines);
    if (it->solvable)
        mb_buffer_text(out, ",\"solvable\":true,\"board\":\"");
    else
        mb_buffer_text(out, ",\"solvable\":false,\"board\":\"");
    mb_item_add_rows(out, it, "\\n", "");
    if (doc->has_faults) {
        mb_buffer_text(out, "\",\"fault\":\"");
        mb_buffer_text(out, minebase_fault_name(it->fault));
    }
    mb_buffer_text(out, "\"}\n");
}

const format format_jsonl = {
    .name = "jsonl", .traits = FORMAT_WRONG, .bytes_per_cell = 1, .write = write_item};
