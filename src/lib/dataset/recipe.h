/* What a recipe holds by default, and what it may hold. */
#ifndef MB_DATASET_RECIPE_H
#define MB_DATASET_RECIPE_H

#include <inttypes.h>

#include "dataset/selection.h"

enum { MB_MAX_SOLUTIONS = 1000000000 };

/* What an option takes, in the same words for a recipe and for the command line. */
#define MB_TAKES_NUMBER "a whole number from %" PRIu64 " to %" PRIu64
#define MB_TAKES_RANGE "a number A or a range A-B, with %d <= A <= B <= %d"
#define MB_TAKES_SHARE "a share from 0 to 1, such as 0.25"

minebase_recipe mb_recipe_of(minebase_kind kind);

/* Checks each member by itself. Opening the dataset finds what is wrong with them together. */
minebase_status mb_recipe_check(const minebase_recipe *recipe, mb_error *error);

static inline mb_selection mb_recipe_selection(const minebase_recipe *r)
{
    return (mb_selection){.rows = r->rows,
                          .cols = r->cols,
                          .mines = r->mines,
                          .click = r->click,
                          .split = r->split,
                          .splits_by_layout = r->split_by_layout,
                          .is_for_puzzles = r->kind == MINEBASE_PUZZLES};
}

#endif
