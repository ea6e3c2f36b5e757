/* The start of an SVG chart, shared by `count` and `bench`. */
#ifndef MB_WRITERS_CHART_H
#define MB_WRITERS_CHART_H

#include <string.h>

#include "base/buffer.h"

/* Opens an SVG on white, with its title in the top left corner. The title must need no escaping. A
 * long one widens the chart. */
static inline void chart_open(mb_buffer *out, int width, int height, const char *title)
{
    enum { LETTER = 8, MARGINS = 32 }; /* a letter's mean width, in the title's font */
    width = MB_MAX(width, LETTER * (int)strlen(title) + MARGINS);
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
