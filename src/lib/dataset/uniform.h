/* Draws the winning boards of a selection's cases with no bias at all: a layout, each as likely as
 * any other, and then one of the clicks that win it. */
#ifndef MB_DATASET_UNIFORM_H
#define MB_DATASET_UNIFORM_H

#include "count/ranking.h"
#include "count/walks.h"
#include "dataset/selection.h"

enum { MB_RANKINGS = 2 * MINEBASE_MAX_COUNT_WIDTH };

typedef struct {
    const mb_cell *click;
    uint64_t spare_bytes; /* of the limit on memory */
    mb_automata automata;
    mb_ranking rankings[MB_RANKINGS]; /* a width of 0 marks one that is not used */
    mb_weights weights;               /* a wide sampler has these instead */
} mb_uniform_sampler;

/* Whether mb_uniform_open would take the selection under this limit. It counts nothing. */
bool mb_uniform_fits(const mb_selection *chosen, uint64_t memory);

/* Counts all that the selection needs. MINEBASE_TOO_LARGE comes before any work, and says what
 * would fit. Close it even on failure. */
minebase_status mb_uniform_open(mb_uniform_sampler **sampler, const mb_selection *chosen,
                                minebase_effort effort, mb_error *error);

/* The same for a wide sampler, whose selection is one case. */
minebase_status mb_uniform_open_wide(mb_uniform_sampler **sampler, const mb_selection *chosen,
                                     minebase_effort effort, mb_error *error);

/* Adds to a refusal that a wide sampler would do, if it would. */
void mb_uniform_suggest_wide(const mb_selection *chosen, minebase_effort effort, mb_error *error);

/* NULL is ignored. */
void mb_uniform_close(mb_uniform_sampler *sampler);

/* The case is selected and solvable. The board has been played. Any thread may draw. */
minebase_status mb_uniform_draw(const mb_uniform_sampler *sampler, mb_case c, mb_random *random,
                                mb_board *board, mb_error *error);

#endif
