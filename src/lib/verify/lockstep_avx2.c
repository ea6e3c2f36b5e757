/* The lockstep player for AVX2, whose registers have 32 bytes. */
#define VECTOR_BYTES 32
#include "verify/lockstep_player.h"

MB_TARGET_AVX2 void mb_lockstep_play_avx2(mb_lockstep *player, mb_case first,
                                          const mb_entry *entries, uint64_t won[MB_LANE_WORDS])
{
    play((workspace *)player, first, entries, won);
}
