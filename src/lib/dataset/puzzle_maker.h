/* Makes puzzles from which no given can be removed, and their impossible twins. */
#ifndef MB_DATASET_PUZZLE_MAKER_H
#define MB_DATASET_PUZZLE_MAKER_H

#include "base/random.h"
#include "count/completions.h"
#include "dataset/selection.h"

typedef struct {
    mb_givens givens;
    uint32_t solutions;
    int level; /* or 0 if it has not been graded */
} mb_puzzle;

/* For one thread. A zeroed one is ready, and only its completer needs freeing. */
typedef struct {
    const mb_automaton *automaton; /* the caller sets these four */
    mb_random *random;
    const mb_selection *selection;
    const mb_range *levels; /* or NULL */

    mb_puzzle solvable; /* the results */
    mb_puzzle twin;

    mb_completer completer;
    mb_question question;
    mb_cell order[MB_MAX_COUNT_CELLS];
} mb_puzzle_maker;

/* Makes a puzzle that this winning board completes, with at most `most` completions in all. */
minebase_status mb_puzzle_make(mb_puzzle_maker *maker, const mb_board *board, int mines,
                               uint32_t most, mb_error *error);

/* Grades that puzzle, and says whether it is in the selection's split and of a wanted level. */
minebase_status mb_puzzle_is_wanted(mb_puzzle_maker *maker, const mb_board *board, bool *is_wanted,
                                    mb_error *error);

/* Makes a random twin of that puzzle, if it has one in the split and of a wanted level. A twin has
 * one given moved to an open cell beside it, and no completion. */
minebase_status mb_puzzle_make_twin(mb_puzzle_maker *maker, const mb_board *board, bool *found,
                                    mb_error *error);

#endif
