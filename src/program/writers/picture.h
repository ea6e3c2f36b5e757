/* How a chart starts. */
#ifndef MB_WRITERS_PICTURE_H
#define MB_WRITERS_PICTURE_H

#include "base/buffer.h"

/* Opens an SVG on white, with its title in the top left corner. The title needs no escaping. */
static inline void picture_open(mb_buffer *out, int width, int height, const char *title)
{
    mb_buffer_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
        "%d\" "
        "font-family=\"DejaVu Sans, Verdana, sans-serif\" font-size=\"12\">\n<title>%s</title>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
        "<text x=\"16\" y=\"26\" font-size=\"14\" font-weight=\"bold\">%s</text>\n",
        width, height, width, height, title, title);
}

#endif
