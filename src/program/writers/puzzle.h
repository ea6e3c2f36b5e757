/* A puzzle as a line of JSON, with its answer and a prompt for a language model. */
#ifndef MB_WRITERS_PUZZLE_H
#define MB_WRITERS_PUZZLE_H

#include "base/buffer.h"
#include "game/givens.h"

/* The answer is NULL for Impossible. */
void puzzle_write(mb_buffer *out, mb_case c, const mb_givens *puzzle, uint32_t solutions,
                  const mb_board *answer);

#endif
