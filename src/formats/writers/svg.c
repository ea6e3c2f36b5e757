/* svg: an image of the board, or of the reason why there is none. */
#include "answer/drawing.h"
#include "writers/explain.h"
#include "writers/format.h"

enum { INDENT = 12, LINE_HEIGHT = 24, NOTE_WIDTH = 560 };

static void write_item(mb_buffer *out, MB_UNUSED const document *doc, const mb_item *it)
{
    if (mb_item_has_board(it)) {
        mb_board scratch;
        mb_draw_board(out, mb_item_cells(it, &scratch), it->asked.mines);
        return;
    }
    const explanation why = explain_impossible(it->asked, it->click);
    mb_drawing_open(out, it->asked, NOTE_WIDTH, why.count * LINE_HEIGHT + INDENT);
    mb_buffer_text(out, "<g font-size=\"14\">\n");
    for (int i = 0; i < why.count; i++)
        mb_buffer_printf(out, "<text x=\"%d\" y=\"%d\"%s>%s</text>\n", INDENT,
                         (i + 1) * LINE_HEIGHT, i == 0 ? " font-weight=\"bold\"" : "",
                         why.lines[i]);
    mb_buffer_text(out, "</g>\n</svg>\n");
}

const format format_svg = {
    .name = "svg", .traits = FORMAT_SINGLE, .bytes_per_cell = 48, .write = write_item};
