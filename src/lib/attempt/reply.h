/* Finds the answer in a language model's reply. docs/puzzles.md has the rules. */
#ifndef MB_ATTEMPT_REPLY_H
#define MB_ATTEMPT_REPLY_H

#include "attempt/attempt.h"

/* Adds the answer to an attempt that has just begun, or records a fault of format if there is none.
 * The reply may be any bytes, and takes time in proportion to its length. */
void mb_reply_read(span reply, mb_attempt *attempt);

/* The same, but the answer must be all that the last pair of answer tags holds. */
void mb_reply_read_strictly(span reply, mb_attempt *attempt);

#endif
