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

static inline mb_item mb_item_of_answer(const minebase_answer *answer)
{
    const bool solvable = minebase_is_solvable(answer);
    return (mb_item){
        .asked = mb_answer_case(answer), .solvable = solvable, .bands = solvable ? answer : NULL};
}

static inline bool mb_item_has_board(const mb_item *it)
{
    return it->bands || it->cells;
}

#endif
