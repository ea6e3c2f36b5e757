/* An answer as the JSON object that `--format jsonl` has on each line. */
#ifndef MB_SERVER_RECORD_H
#define MB_SERVER_RECORD_H

#include "minebase.h"

/* Enough for any record of this shape, with a few characters on either side. */
static inline size_t record_bytes(int rows, int cols)
{
    enum { BESIDE_THE_BOARD = 96 };
    return BESIDE_THE_BOARD + (size_t)rows * ((size_t)cols + 2);
}

/* Each writes the record but for its closing brace, and returns where it ends. `board` is NULL for
 * Impossible. */
char *record_write_answer(char *out, const minebase_answer *answer);
char *record_write_board(char *out, minebase_case c, const minebase_board *board);

#endif
