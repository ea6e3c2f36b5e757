/* Scores a reply: a board by playing it, and Impossible by counting or by proof. */
#ifndef MB_ATTEMPT_SCORE_H
#define MB_ATTEMPT_SCORE_H

#include "attempt/attempt.h"
#include "count/completions.h"

typedef struct {
    mb_case asked;
    const mb_cell *click; /* or NULL; the puzzle may have its own */
    const span *puzzle;   /* or NULL */
} mb_task;

/* What is kept from one reply to the next, on one thread. A zeroed scorer is ready. */
typedef struct {
    int threads; /* for building automata; 0 for all processors */
    bool is_strict;
    mb_prover prover;
    mb_automata automata;
    mb_buffer scratch;
    mb_givens puzzle;

    mb_attempt attempt; /* its verdict is the result */
} mb_scorer;

/* It fails for a task that is invalid or too large, or with the system, and never for the reply. */
minebase_status mb_score(mb_scorer *scorer, const mb_task *task, span reply, mb_error *error);

void mb_scorer_free(mb_scorer *scorer);

#endif
