/* Impossible, explained to a player. */
#ifndef MB_WRITERS_EXPLAIN_H
#define MB_WRITERS_EXPLAIN_H

#include "game/case.h"

enum { EXPLANATION_LINES = 3 };

/* What was asked, why it cannot be, and the nearest mine counts that work. */
typedef struct {
    char lines[EXPLANATION_LINES][80];
} explanation;

explanation explain_impossible(mb_case c);

#endif
