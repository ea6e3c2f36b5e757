/* Writes an answer as JSON. Only a board's newlines need escaping, so the library writes its rows
 * straight into the record, as it does for the program. */
#include "record.h"

#include <stdio.h>

#include "answer/answer.h"
#include "answer/public_board.h"

static const char newline[] = "\\n";

static char *write_case(char *out, minebase_case c, bool is_solvable)
{
    return out + sprintf(out, "{\"rows\":%d,\"cols\":%d,\"mines\":%d,\"solvable\":%s,\"board\":\"",
                         c.rows, c.cols, c.mines, is_solvable ? "true" : "false");
}

char *record_write_answer(char *out, const minebase_answer *answer)
{
    const bool is_solvable = minebase_is_solvable(answer);
    out = write_case(out, mb_answer_case(answer), is_solvable);
    if (is_solvable)
        out = mb_answer_rows(answer, newline, out) - strlen(newline);
    return stpcpy(out, "\"");
}

char *record_write_board(char *out, minebase_case c, const minebase_board *board)
{
    out = write_case(out, c, board != NULL);
    if (board)
        out = mb_board_rows(&board->cells, newline, out) - strlen(newline);
    return stpcpy(out, "\"");
}
