/* The fast path for reading a board that is written the usual way. */
#ifndef MB_ATTEMPT_PLAIN_ROWS_H
#define MB_ATTEMPT_PLAIN_ROWS_H

#include "base/text.h"
#include "game/board.h"

/* Reads rows from *next_row on, for as long as each is exactly board->cols of `.`, `*` and the
 * board's first `c`, ended by the separator or CRLF, and not within a few bytes of the end of the
 * text. Returns the bytes taken. Whatever it leaves is for a slower reader to accept or refuse. */
size_t mb_read_plain_rows(mb_board *board, int *next_row, span text, char separator);

#endif
