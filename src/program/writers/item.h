/* One answer on its way to a writer. */
#ifndef MB_WRITERS_ITEM_H
#define MB_WRITERS_ITEM_H

#include "answer/answer.h"
#include "base/buffer.h"
#include "game/board.h"

typedef struct {
    uint64_t number; /* in its file, from 1 */
    mb_case asked;
    const mb_cell *click; /* that was asked for, or NULL */
    bool solvable;        /* the truth about the case and that click, whatever the answer claims */
    minebase_fault fault;

    /* The board, as bands or as cells. With neither, the answer is Impossible. */
    const minebase_answer *bands;
    const mb_board *cells;
} item;

static inline item item_of_answer(const minebase_answer *answer)
{
    const bool solvable = minebase_is_solvable(answer);
    return (item){
        .asked = mb_answer_case(answer), .solvable = solvable, .bands = solvable ? answer : NULL};
}

static inline bool item_has_board(const item *it)
{
    return it->bands || it->cells;
}

/* Appends rows, cols and mines. */
void item_add_case(mb_buffer *out, const item *it, char separator);

/* Appends the board's rows with `separator` (one or two characters) between them. For Impossible
 * it appends `impossible` instead. */
void item_add_rows(mb_buffer *out, const item *it, const char *separator, const char *impossible);

/* The cells of an item that has a board, expanded into `scratch` if need be. */
const mb_board *item_cells(const item *it, mb_board *scratch);

#endif
