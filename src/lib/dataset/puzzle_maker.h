/* Makes puzzles from which no given can be removed. */
#ifndef MB_DATASET_PUZZLE_MAKER_H
#define MB_DATASET_PUZZLE_MAKER_H

#include "base/random.h"
#include "count/completions.h"

/* For one thread. A zeroed one is ready, and only its completer needs freeing. */
typedef struct {
    mb_givens puzzle; /* the result */
    uint32_t solutions;

    const mb_automaton *automaton; /* the caller sets these two before each call */
    mb_random *random;

    mb_completer completer;
    mb_question question;
    mb_givens solvable;
    mb_givens best;
    mb_cell order[MB_MAX_COUNT_CELLS];
} mb_puzzle_maker;

/* A puzzle that this winning board completes, and at most `most` boards in all. */
minebase_status mb_puzzle_make(mb_puzzle_maker *maker, const mb_board *board, int mines,
                               uint32_t most, mb_error *error);

/* A puzzle with this board's click that nothing completes, though with any one given fewer, more
 * than `most` boards would. *found is false if a bounded search finds none. */
minebase_status mb_puzzle_make_impossible(mb_puzzle_maker *maker, const mb_board *board, int mines,
                                          uint32_t most, bool *found, mb_error *error);

#endif
