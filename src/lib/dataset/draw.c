/* Drawing cases. The solver's rule says which are solvable; making the item verifies that. */
#include "dataset/draw.h"

#include <stdlib.h>

#include "os/work.h"
#include "solver/rule.h"

/* A split's seed comes from one of the last streams of the recipe's seed, which no item uses. */
mb_random mb_item_stream(const minebase_recipe *recipe, uint64_t index)
{
    const uint64_t seed = recipe->split == MINEBASE_SPLIT_ALL
                              ? recipe->seed
                              : mb_random_stream(recipe->seed, UINT64_MAX - recipe->split).state;
    return mb_random_stream(seed, index);
}

/* The selected mine counts. A pool of impossible cases skips the low ones, which are solvable. */
static mb_range candidate_mines(const mb_case_pool *pool, mb_shape shape)
{
    mb_range mines = mb_selection_mines(pool->selection, shape);
    if (pool->kind == MB_CASES_IMPOSSIBLE)
        mines.low = MB_MAX(mines.low, mb_impossible_from(shape, pool->selection->click));
    return mines;
}

minebase_status mb_case_pool_fill(mb_case_pool *pool, const mb_selection *s, mb_case_kind kind,
                                  mb_error *error)
{
    free(pool->shapes);
    *pool = (mb_case_pool){.selection = s, .kind = kind};
    size_t selected = 0;
    MB_TRY(mb_selection_shapes(s, &pool->shapes, &selected, error));
    for (size_t i = 0; i < selected; i++) {
        const mb_shape shape = pool->shapes[i];
        if (mb_has_case_of_kind(shape, candidate_mines(pool, shape), s->click, kind))
            pool->shapes[pool->count++] = shape;
    }
    if (pool->count == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the selection has no %s case, and some are needed",
                       mb_case_kind_names[kind]);
    return MINEBASE_OK;
}

mb_case mb_case_pool_draw(const mb_case_pool *pool, mb_random *random)
{
    const mb_shape shape = pool->shapes[mb_random_below(random, (int)pool->count)];
    const mb_range mines = candidate_mines(pool, shape);
    mb_case c = {shape.rows, shape.cols, 0};
    do
        c.mines = mines.low + mb_random_below(random, mines.high - mines.low + 1);
    while (!mb_case_kind_has(pool->kind, mb_is_solvable(c, pool->selection->click)));
    return c;
}

minebase_status mb_case_pool_try(const mb_case_pool *pool, const minebase_dataset *dataset,
                                 const mb_case_trial *trial, minebase_effort effort,
                                 mb_error *error)
{
    /* A single item could be luck, in a selection where the rest take thousands of draws each. */
    enum { ENOUGH = 3 };
    void *const workspace = calloc(1, dataset->kind->workspace_size);
    if (!workspace)
        return MB_FAIL_MEMORY(error);
    mb_random random = {0};
    mb_work work = {.effort = effort, .total = (uint64_t)trial->draws};
    minebase_status status = MINEBASE_OK;
    int made = 0;
    for (int draw = 0; draw < trial->draws && made < ENOUGH && status == MINEBASE_OK; draw++) {
        bool found = false;
        mb_item it;
        status = trial->try_case(dataset, mb_case_pool_draw(pool, &random), trial->is_negative,
                                 workspace, &random, &it, &found, error);
        made += found;
        if (status == MINEBASE_OK)
            status = mb_work_advance(&work, 1, error);
    }
    mb_workspace_free(dataset, workspace);
    if (status != MINEBASE_OK || made == ENOUGH)
        return status;

    const mb_selection *const s = pool->selection;
    const bool by_layout = mb_selection_filters_layouts(s);
    return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                   "the selection yields %sno %s%s%s: %d came of %d draws of %s case",
                   made > 0 ? "next to " : "", trial->wanted, by_layout ? " in the split " : "",
                   by_layout ? mb_split_names[s->split] : "", made, trial->draws,
                   pool->kind == MB_CASES_IMPOSSIBLE ? "an impossible" : "a");
}
