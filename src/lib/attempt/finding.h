/* Something in a reply that may be its answer. */
#ifndef MB_ATTEMPT_FINDING_H
#define MB_ATTEMPT_FINDING_H

#include "attempt/rows.h"
#include "game/case.h"

/* A later finding replaces an earlier one unless it is weaker. */
typedef enum {
    MB_FOUND_NOTHING,
    MB_FOUND_FRAGMENT, /* a piece of a board, or a puzzle: at best a wrong answer */
    MB_FOUND_MENTION,  /* "it is impossible to place", which may be about part of the board */
    MB_FOUND_ANSWER,
} mb_strength;

typedef struct {
    mb_strength strength;
    const char *start;

    /* A board is the next `rows` rows of this reader. With no rows, the answer is Impossible. */
    mb_row_reader reader;
    size_t rows;
    bool has_full_stop; /* the last `.` of its last row ends a sentence, and is no cell */
} mb_finding;

static inline void mb_keep_best(mb_finding *best, const mb_finding *found)
{
    if (found->strength > best->strength ||
        (found->strength == best->strength && found->start > best->start))
        *best = *found;
}

/* These find the boards, and the claims of Impossible, in the text. Each updates *best. */
void mb_find_boards(span text, mb_shape wanted, mb_finding *best);
void mb_find_claims(span text, mb_finding *best);

#endif
