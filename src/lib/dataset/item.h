/* An answer with what is known about it: a line of a dataset, or of any other output. */
#ifndef MB_DATASET_ITEM_H
#define MB_DATASET_ITEM_H

#include "answer/answer.h"
#include "base/buffer.h"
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
    int level;               /* of the puzzle, or 0 if it has not been graded */
    minebase_fault fault;
} mb_item;

/* Fills the item in place: copying one that has just been written would stall the processor. */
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

/* Appends the board's rows with `separator` (one or two characters) between them. For Impossible
 * it appends `impossible` instead. */
void mb_item_add_rows(mb_buffer *out, const mb_item *it, const char *separator,
                      const char *impossible);

/* The cells of an item that has a board, expanded into `scratch` if need be. */
const mb_board *mb_item_cells(const mb_item *it, mb_board *scratch);

/* A copy for the library's caller, in one allocation. NULL if out of memory. */
minebase_item *mb_item_publish(const mb_item *it);

/* The size and fields of an item in an array of the npy format. */
typedef struct {
    mb_shape largest;
    bool has_fault;
} mb_packing;

enum { MB_FAULT_CHARS = sizeof "false_impossible" - 1 };

size_t mb_packed_size(mb_packing packing);
void mb_item_pack(const mb_item *it, mb_packing packing, char *out);

#endif
