/* Draws random cases from a selection: a shape uniformly, then one of its mine counts. */
#ifndef MB_DATASET_DRAW_H
#define MB_DATASET_DRAW_H

#include "base/random.h"
#include "dataset/selection.h"

/* The shapes that have a selected case of one kind. A zeroed pool is empty. */
typedef struct {
    const selection *selection;
    case_kind kind;
    mb_shape *shapes;
    size_t count;

    /* How often a case may be drawn again for one item, before the selection is taken to yield
     * nothing. It is less for large boards, so that this verdict comes within seconds. */
    int most_draws;
} case_pool;

/* An error if the selection has no such case. Free it even on failure. */
minebase_status case_pool_fill(case_pool *pool, const selection *s, case_kind kind,
                               mb_error *error);
void case_pool_free(case_pool *pool);

mb_case case_pool_draw(const case_pool *pool, mb_random *random);

#endif
