/* Scores a reply: a board by playing it, and Impossible by counting or by proof. */
#ifndef MB_ATTEMPT_SCORE_H
#define MB_ATTEMPT_SCORE_H

#include "attempt/attempt.h"
#include "attempt/query.h"
#include "count/completions.h"

/* A zeroed scorer is ready. */
struct minebase_scorer {
    minebase_reading reading;
    minebase_effort effort;
    mb_prover prover;
    mb_automata automata;
    mb_completer completer;
    mb_cell click;
    mb_givens puzzle;
    bool has_puzzle;

    mb_attempt attempt; /* its verdict is the result */
};

/* It fails for an invalid or too large query, or a system error; never because of the reply. */
minebase_status mb_score(minebase_scorer *scorer, const mb_query *query, span reply,
                         mb_error *error);

/* The first and last steps of mb_score, for a caller that fills scorer->attempt itself. */
minebase_status mb_score_begin(minebase_scorer *scorer, const mb_query *query, mb_error *error);
minebase_status mb_score_finish(minebase_scorer *scorer, mb_error *error);

/* Counts the completions of the puzzle that has been begun, up to the limit. */
minebase_status mb_score_count(minebase_scorer *scorer, uint32_t limit, uint32_t *completions,
                               mb_error *error);

/* Frees a scorer's caches, but not the scorer. */
void mb_scorer_free(minebase_scorer *scorer);

#endif
