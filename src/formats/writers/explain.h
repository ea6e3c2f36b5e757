/* Impossible, explained to a player. */
#ifndef MB_WRITERS_EXPLAIN_H
#define MB_WRITERS_EXPLAIN_H

#include "game/case.h"

/* What was asked, why it cannot be, the nearest mine counts that work, and for a click, another. */
typedef struct {
    int count;
    char lines[4][96];
} explanation;

explanation explain_impossible(mb_case c, const mb_cell *click);

#endif
