/* An answer is a case and its entry. Cells and text are expansions of the entry's bands. */
#ifndef MB_ANSWER_ANSWER_H
#define MB_ANSWER_ANSWER_H

#include <string.h>

#include "game/entry.h"

#define MB_IMPOSSIBLE "Impossible"

static inline void mb_answer_set(minebase_answer *answer, mb_case c, const mb_entry *entry)
{
    mb_answer_set_case(answer, c);
    memcpy(answer->entry, entry, sizeof *entry);
}

static inline mb_case mb_answer_case(const minebase_answer *answer)
{
    return (mb_case){answer->rows, answer->cols, answer->mines};
}

static inline mb_entry mb_answer_entry(const minebase_answer *answer)
{
    mb_entry entry;
    memcpy(&entry, answer->entry, sizeof entry);
    return entry;
}

/* Writes the rows of an answer that has a board, each followed by `ending` (one or two characters),
 * and returns where they end. Bands that overrun the board are cut at its edge. */
char *mb_answer_rows(const minebase_answer *answer, const char *ending, char *out);

#endif
