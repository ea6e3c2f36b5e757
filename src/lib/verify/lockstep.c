/* The lockstep player's memory, and the player for any processor. SSE2 and NEON both have registers
 * of 16 bytes. */
#include <stdlib.h>

#define VECTOR_BYTES 16
#include "verify/lockstep_player.h"

enum { WIDEST_VECTOR_BYTES = MB_LANES / 8 };

size_t mb_lockstep_bytes(int rows, int cols)
{
    const size_t vectors = sizeof(workspace) / sizeof(boards) + (size_t)(rows * (cols / 8 + 1));
    return vectors * WIDEST_VECTOR_BYTES;
}

mb_lockstep *mb_lockstep_new(void)
{
    return aligned_alloc(WIDEST_VECTOR_BYTES,
                         mb_lockstep_bytes(MINEBASE_MAX_SIDE, MINEBASE_MAX_SIDE));
}

void mb_lockstep_play(mb_lockstep *player, mb_case first, const mb_entry *entries, mb_isa isa,
                      uint64_t won[MB_LANE_WORDS])
{
    if (isa == MB_ISA_AVX2) {
        mb_lockstep_play_avx2(player, first, entries, won);
        return;
    }
    memset(won, 0, MB_LANE_WORDS * sizeof *won);
    for (int word = 0; word < MB_LANE_WORDS && mb_safe_cells(first) > 0; word += WORDS) {
        play((workspace *)player, first, entries, won + word);
        first.mines += LANES;
    }
}
