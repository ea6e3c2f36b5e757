/* What is asked of the counter. */
#ifndef MB_COUNT_QUESTION_H
#define MB_COUNT_QUESTION_H

#include "count/big.h"
#include "game/givens.h"

typedef struct {
    mb_case asked;
    mb_cell click; /* its row is MB_NO_CLICK for any click */
} mb_question;

static inline mb_question mb_question_of(mb_case c, const mb_cell *click)
{
    return (mb_question){c, click ? *click : (mb_cell){MB_NO_CLICK, MB_NO_CLICK}};
}

static inline const mb_cell *mb_question_click(const mb_question *question)
{
    return question->click.row == MB_NO_CLICK ? NULL : &question->click;
}

/* Makes the question, or says why it cannot be asked. The givens may be NULL, and may have the
 * click. */
minebase_status mb_question_make(mb_case c, const mb_cell *click, const mb_givens *givens,
                                 mb_question *question, mb_error *error);

/* A layout with one safe cell has no zero, so the automaton rejects it, although a click on that
 * cell wins. Every user of the automaton must handle such a case separately. */
static inline bool mb_has_lone_cell(mb_case c)
{
    return mb_safe_cells(c) == 1;
}

/* For such a case, lists the cells that can be the safe one, in row-major or column-major order,
 * and returns how many. */
uint32_t mb_lone_cells(const mb_question *question, const mb_givens *givens, bool by_columns,
                       mb_cell cells[MB_MAX_COUNT_CELLS]);

#endif
