/* Drawing cases. The solver's verdicts steer the draw; the sampler verifies what comes of it. */
#include "dataset/draw.h"

#include <stdlib.h>

#include "solver/rule.h"

enum { CELLS_TO_DRAW = 1 << 20, FEWEST_DRAWS = 200, MOST_DRAWS = 2000 };

/* A range in which cases of the pool's kind, if there are any, are common. */
static range likely_mines(const case_pool *pool, mb_shape shape)
{
    range mines = selection_mines(pool->selection, shape);
    if (pool->kind == CASES_IMPOSSIBLE)
        mines.low = MB_MAX(mines.low, mb_impossible_from(shape, pool->selection->click));
    return mines;
}

static bool is_of_kind(const case_pool *pool, mb_case c)
{
    return case_kind_has(pool->kind, mb_is_solvable(c, pool->selection->click));
}

static bool has_case(const case_pool *pool, mb_shape shape)
{
    const range mines = likely_mines(pool, shape);
    for (mb_case c = {shape.rows, shape.cols, mines.low}; c.mines <= mines.high; c.mines++)
        if (is_of_kind(pool, c))
            return true;
    return false;
}

minebase_status case_pool_fill(case_pool *pool, const selection *s, case_kind kind, mb_error *error)
{
    const int draws = CELLS_TO_DRAW / (s->rows.high * s->cols.high);
    *pool = (case_pool){.selection = s,
                        .kind = kind,
                        .most_draws = MB_MIN(MB_MAX(draws, FEWEST_DRAWS), MOST_DRAWS)};
    size_t selected = 0;
    MB_TRY(selection_shapes(s, &pool->shapes, &selected, error));
    for (size_t i = 0; i < selected; i++)
        if (has_case(pool, pool->shapes[i]))
            pool->shapes[pool->count++] = pool->shapes[i];
    if (pool->count == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the selection has no %s case, and some are needed", case_kind_names[kind]);
    return MINEBASE_OK;
}

void case_pool_free(case_pool *pool)
{
    free(pool->shapes);
}

mb_case case_pool_draw(const case_pool *pool, mb_random *random)
{
    const mb_shape shape = pool->shapes[mb_random_below(random, (int)pool->count)];
    const range mines = likely_mines(pool, shape);
    mb_case c = {shape.rows, shape.cols, 0};
    do
        c.mines = mines.low + mb_random_below(random, mines.high - mines.low + 1);
    while (!is_of_kind(pool, c));
    return c;
}
