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

/* Replaces the contents of the pool. It fails if the selection has no case of this kind. Free
 * pool->shapes even on failure. */
minebase_status mb_case_pool_fill(mb_case_pool *pool, const mb_selection *s, mb_case_kind kind,
                                  mb_error *error);

mb_case mb_case_pool_draw(const mb_case_pool *pool, mb_random *random);

/* Tries to make an item of a case, or sets *found to false. `is_negative` asks for a negative
 * example: a wrong answer, or an impossible puzzle. */
typedef minebase_status mb_try_case(const minebase_dataset *dataset, mb_case c, bool is_negative,
                                    void *workspace, mb_random *random, mb_item *it, bool *found,
                                    mb_error *error);

/* Items are made by rejection sampling: cases are drawn until one yields an item. That loop has no
 * limit, so that no run fails halfway. Instead, opening a dataset runs a trial with a fixed random
 * stream, and refuses a selection that yields too few items. */
typedef struct {
    mb_try_case *try_case;
    bool is_negative;
    const char *wanted; /* what an item is called in the refusal */
    int draws;          /* at most */
} mb_case_trial;

minebase_status mb_case_pool_try(const mb_case_pool *pool, const minebase_dataset *dataset,
                                 const mb_case_trial *trial, minebase_effort effort,
                                 mb_error *error);

#endif
