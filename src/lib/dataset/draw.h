/* Draws random cases from a selection: a shape uniformly, then one of its mine counts. */
#ifndef MB_DATASET_DRAW_H
#define MB_DATASET_DRAW_H

#include "base/random.h"
#include "dataset/dataset.h"

/* The random stream of an item. Those of different splits are unrelated, even with one seed. */
mb_random mb_item_stream(const minebase_recipe *recipe, uint64_t index);

/* The shapes that have a selected case of one kind. A zeroed pool is empty. */
typedef struct {
    const mb_selection *selection;
    mb_case_kind kind;
    mb_shape *shapes;
    size_t count;
} mb_case_pool;

/* Replaces what it holds. An error if the selection has no such case. Free its shapes even on
 * failure. */
minebase_status mb_case_pool_fill(mb_case_pool *pool, const mb_selection *s, mb_case_kind kind,
                                  mb_error *error);

mb_case mb_case_pool_draw(const mb_case_pool *pool, mb_random *random);

/* Where a case may yield nothing and be drawn again, a trial comes first, with a random stream of
 * its own. A selection that passes lets each item draw for as long as it takes, so no run fails
 * halfway. */
typedef struct {
    /* Makes an item of the case, or sets *found to false. */
    minebase_status (*try_case)(const minebase_dataset *dataset, mb_case c, bool is_spoiled,
                                void *workspace, mb_random *random, mb_item *it, bool *found,
                                mb_error *error);
    bool is_spoiled;    /* a wrong board is wanted, or an impossible puzzle */
    const char *wanted; /* for the refusal */
    int draws;
} mb_case_trial;

minebase_status mb_case_pool_try(const mb_case_pool *pool, const minebase_dataset *dataset,
                                 const mb_case_trial *trial, minebase_effort effort,
                                 mb_error *error);

#endif
