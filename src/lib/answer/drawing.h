/* A board as a player sees it after the click, in SVG. */
#ifndef MB_ANSWER_DRAWING_H
#define MB_ANSWER_DRAWING_H

#include "base/buffer.h"
#include "game/board.h"

/* Starts an SVG of a case, with a grey panel of this size. */
void mb_drawing_open(mb_buffer *out, mb_case c, int width, int height);

/* A whole SVG. */
void mb_draw_board(mb_buffer *out, const mb_board *board, int mines);

#endif
