/* An answer with what is known about it: a line of a dataset, or of any other output. */
#ifndef MB_DATASET_ITEM_H
#define MB_DATASET_ITEM_H

#include "answer/answer.h"
#include "game/givens.h"

typedef struct {
    mb_case asked;
    bool solvable;        /* the truth about the case and its click, whatever the answer claims */
    const mb_cell *click; /* that was asked for, or NULL */
    /* The board, as bands or as cells. With neither, the answer is Impossible. */
    const minebase_answer *bands;
    const mb_board *cells;
    const mb_givens *puzzle; /* that the board completes, or NULL */
    uint32_t solutions;      /* of the puzzle */
    minebase_fault fault;
} mb_item;

/* In place, because copying an item that has just been filled in stalls the processor. */
static inline void mb_item_set_answer(mb_item *it, const minebase_answer *answer)
{
    const bool solvable = minebase_is_solvable(answer);
    *it = (mb_item){.solvable = solvable, .bands = solvable ? answer : NULL};
    it->asked = mb_answer_case(answer);
}

static inline bool mb_item_has_board(const mb_item *it)
{
    return it->bands || it->cells;
}

#endif
