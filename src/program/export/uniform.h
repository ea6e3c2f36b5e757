/* Draws the winning boards of a selection's cases with no bias at all: a layout, each as likely as
 * any other, and then one of the clicks that win it. */
#ifndef MB_EXPORT_UNIFORM_H
#define MB_EXPORT_UNIFORM_H

#include "count/ranking.h"
#include "export/selection.h"

enum { RANKINGS = 2 * MINEBASE_MAX_COUNT_WIDTH };

typedef struct {
    const mb_cell *click;
    mb_automata automata;
    mb_ranking rankings[RANKINGS]; /* a width of 0 marks one that is not used */
} uniform_sampler;

/* Counts all that the selection needs. MINEBASE_TOO_LARGE comes before any work, and says what
 * would fit. Close it even on failure. */
minebase_status uniform_open(uniform_sampler **sampler, const selection *chosen,
                             minebase_effort effort, mb_error *error);

/* NULL is ignored. */
void uniform_close(uniform_sampler *sampler);

/* The case is selected and solvable. The board has been played. Any thread may draw. */
minebase_status uniform_draw(const uniform_sampler *sampler, mb_case c, mb_random *random,
                             mb_board *board, mb_error *error);

#endif
