/* An answer is a case and its record. Cells and text are expansions of the record's bands. */
#ifndef MB_ANSWER_ANSWER_H
#define MB_ANSWER_ANSWER_H

#include <string.h>

#include "game/record.h"

#define MB_IMPOSSIBLE "Impossible"

static inline void mb_answer_set(minebase_answer *answer, mb_case c, const mb_record *record)
{
    mb_answer_set_case(answer, c);
    memcpy(answer->record, record, sizeof *record);
}

static inline mb_case mb_answer_case(const minebase_answer *answer)
{
    return (mb_case){answer->rows, answer->cols, answer->mines};
}

static inline mb_record mb_answer_record(const minebase_answer *answer)
{
    mb_record record;
    memcpy(&record, answer->record, sizeof record);
    return record;
}

/* Writes the rows of an answer that has a board, each followed by `ending` (one or two characters),
 * and returns where they end. Bands that overrun the board are cut at its edge. */
char *mb_answer_rows(const minebase_answer *answer, const char *ending, char *out);

#endif
