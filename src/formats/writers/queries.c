/* queries: the contest's input, so the cases without their answers. */
#include "writers/format.h"

static void write_count(mb_buffer *out, const document *doc)
{
    mb_buffer_number(out, doc->count);
    mb_buffer_text(out, "\n");
}

static void write_item(mb_buffer *out, MB_UNUSED const document *doc, const mb_item *it)
{
    format_add_case(out, &it->asked, ' ');
    mb_buffer_text(out, "\n");
}

const format format_queries = {
    .name = "queries", .traits = FORMAT_COUNTED, .begin = write_count, .write = write_item};
