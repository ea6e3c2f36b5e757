/* Plays the boards of one shape 256 at a time, with vector instructions. */
#ifndef MB_VERIFY_BATCH_H
#define MB_VERIFY_BATCH_H

#include "game/record.h"

enum { MB_BATCH_SIZE = 256, MB_BATCH_WORDS = MB_BATCH_SIZE / 64 };

/* Working memory for one thread. */
typedef struct mb_batch mb_batch;

/* For any shape. NULL if out of memory. The caller frees it with free(). */
mb_batch *mb_batch_new(void);

/* How much of it shapes of up to this size touch. */
size_t mb_batch_bytes(int rows, int cols);

/* `records` is a whole shape, indexed by mines, and may hold anything. Plays the cases from
 * `first`, whose mine count is a multiple of MB_BATCH_SIZE, and sets bit i of `won` if the board
 * of first.mines + i fits, has that many mines, and is wholly revealed by its click.
 *
 * The flood passes over the grid once, in reading order, so a clear bit is no verdict: the board
 * may need more passes, and mb_play decides. */
void mb_batch_play(mb_batch *batch, mb_case first, const mb_record *records, mb_isa isa,
                   uint64_t won[MB_BATCH_WORDS]);

#endif
