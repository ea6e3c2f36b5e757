/* Plays the boards of one shape 256 at a time, with vector instructions. */
#ifndef MB_VERIFY_LOCKSTEP_H
#define MB_VERIFY_LOCKSTEP_H

#include "game/entry.h"

enum { MB_LANES = 256, MB_LANE_WORDS = MB_LANES / 64 };

/* Working memory for one thread. */
typedef struct mb_lockstep mb_lockstep;

/* For any shape. NULL if out of memory. The caller frees it with free(). */
mb_lockstep *mb_lockstep_new(void);

/* How much of that memory is used for shapes of up to this size. */
size_t mb_lockstep_bytes(int rows, int cols);

/* `entries` is a whole shape, indexed by mines, and may hold anything. Plays the cases from
 * `first`, whose mine count is a multiple of MB_LANES, and sets bit i of `won` if the board
 * of first.mines + i fits, has that many mines, and is wholly revealed by its click.
 *
 * The flood passes over the grid once, in reading order, so a clear bit is no verdict: the board
 * may need more passes, and mb_play decides. */
void mb_lockstep_play(mb_lockstep *player, mb_case first, const mb_entry *entries, mb_isa isa,
                      uint64_t won[MB_LANE_WORDS]);

/* The AVX2 version, which mb_lockstep_play chooses for MB_ISA_AVX2. */
MB_TARGET_AVX2 void mb_lockstep_play_avx2(mb_lockstep *player, mb_case first,
                                          const mb_entry *entries, uint64_t won[MB_LANE_WORDS]);

#endif
