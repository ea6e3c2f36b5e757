/* Writes an answer as JSON. Only a board's newlines need escaping, so it is written directly. */
#include "record.h"

#include <stdio.h>
#include <string.h>

char *record_write(char *out, minebase_case c, const char *board)
{
    out += sprintf(out, "{\"rows\":%d,\"cols\":%d,\"mines\":%d,\"solvable\":%s,\"board\":\"",
                   c.rows, c.cols, c.mines, board ? "true" : "false");
    const size_t cols = (size_t)c.cols;
    for (size_t row = 0; board && row < (size_t)c.rows; row++) {
        if (row > 0)
            out = stpcpy(out, "\\n");
        memcpy(out, board + row * (cols + 1), cols);
        out += cols;
    }
    return stpcpy(out, "\"");
}

char *record_write_answer(char *out, const minebase_answer *answer)
{
    char board[MINEBASE_MAX_TEXT];
    minebase_text(answer, board, sizeof board);
    return record_write(out, (minebase_case){answer->rows, answer->cols, answer->mines},
                        minebase_is_solvable(answer) ? board : NULL);
}
