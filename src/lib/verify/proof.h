/* Proves Impossible by exhaustive search. It knows the rules and nothing of the solver. */
#ifndef MB_VERIFY_PROOF_H
#define MB_VERIFY_PROOF_H

#include "game/case.h"

typedef enum {
    MB_PROVED,        /* no board exists */
    MB_REFUTED,       /* the search found one */
    MB_OUT_OF_BUDGET, /* no verdict */
    MB_OUT_OF_MEMORY, /* no verdict */
} mb_proof;

/* Caches finished searches, for one thread. A zeroed prover is ready. */
typedef struct {
    struct mb_known_sizes *chains[256]; /* a hash table */
} mb_prover;

void mb_prover_free(mb_prover *prover);

mb_proof mb_prove_impossible(mb_prover *prover, mb_case c, const mb_cell *click);

/* The most memory used to prove a true claim, on shapes whose sides are at most this. */
size_t mb_proof_bytes(int side);

#endif
