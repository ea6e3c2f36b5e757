/* Impossible, explained to a player. */
#ifndef MB_WRITERS_EXPLAIN_H
#define MB_WRITERS_EXPLAIN_H

#include "game/case.h"

/* The lines say what was asked, why it is impossible, which nearest mine counts work, and, if a
 * click was given, which other click does. */
typedef struct {
    int count;
    char lines[4][96];
} explanation;

explanation explain_impossible(mb_case c, const mb_cell *click);

#endif
