/* csv: one row an answer, with the board's rows joined by slashes so that nothing needs quotes. */
#include "writers/format.h"

static void write_header(mb_buffer *out, const document *doc)
{
    mb_buffer_printf(out, "rows,cols,mines,solvable,board%s%s\n", doc->has_faults ? ",fault" : "",
                     doc->has_clicks ? ",click_row,click_col" : "");
}

static void write_item(mb_buffer *out, const document *doc, const mb_item *it)
{
    format_add_case(out, &it->asked, ',');
    mb_buffer_text(out, it->solvable ? ",true," : ",false,");
    mb_item_add_rows(out, it, "/", "");
    if (doc->has_faults) {
        mb_buffer_text(out, ",");
        mb_buffer_text(out, minebase_fault_name(it->fault));
    }
    if (doc->has_clicks)
        format_add_csv_click(out, it->click);
    mb_buffer_text(out, "\n");
}

const format format_csv = {.name = "csv",
                           .traits = FORMAT_WRONG,
                           .bytes_per_cell = 1,
                           .begin = write_header,
                           .write = write_item};
