/* Random winning boards. The same generator state gives the same board on every
 * machine, and datasets depend on that. Nothing here is verified: the caller judges each board. */
#ifndef MB_SAMPLE_SAMPLER_H
#define MB_SAMPLE_SAMPLER_H

#include "base/random.h"
#include "game/board.h"

/* Working memory for one thread; it needs no initialising. */
typedef struct {
    uint8_t grid[(MINEBASE_MAX_SIDE + 2) * (MINEBASE_MAX_SIDE + 2)];
    int32_t safe[MB_MAX_CELLS + 1];
} mb_sampler;

/* A winning board and click for a case, which must be solvable from that click. Any of them can
 * occur. */
void mb_sample_board(mb_sampler *sampler, mb_case c, const mb_cell *click, mb_random *random,
                     mb_board *board);

#endif
