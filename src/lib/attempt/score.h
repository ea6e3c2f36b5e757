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

/* A zeroed scorer is ready. */
struct minebase_scorer {
    minebase_reading reading;
    minebase_effort effort;
    mb_prover prover;
    mb_automata automata;
    mb_completer completer;
    mb_givens puzzle;

    mb_attempt attempt; /* its verdict is the result */
};

/* It fails for a task that is invalid or too large, or with the system, and never for the reply. */
minebase_status mb_score(minebase_scorer *scorer, const mb_task *task, span reply, mb_error *error);

/* Frees what a scorer has kept. */
void mb_scorer_free(minebase_scorer *scorer);

#endif
