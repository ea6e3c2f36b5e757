/* Draws random cases from a selection: a shape uniformly, then one of its mine counts. */
#ifndef MB_EXPORT_DRAW_H
#define MB_EXPORT_DRAW_H

#include "base/random.h"
#include "export/selection.h"

/* The shapes that have a selected case of one kind. A zeroed pool is empty. */
typedef struct {
    const selection *selection;
    case_kind kind;
    mb_shape *shapes;
    size_t count;
} case_pool;

/* An error if the selection has no such case. Free it even on failure. */
minebase_status case_pool_fill(case_pool *pool, const selection *s, case_kind kind,
                               mb_error *error);
void case_pool_free(case_pool *pool);

mb_case case_pool_draw(const case_pool *pool, mb_random *random);

/* Where a case may yield nothing and be drawn again, a trial comes first, with a random stream of
 * its own. A selection that passes lets each item draw for as long as it takes, so no run fails
 * halfway. */
typedef struct {
    /* Draws one case from the pool, and says whether it yields what is wanted. */
    minebase_status (*try_case)(const void *job, const case_pool *pool, void *scratch,
                                mb_random *random, bool *found, mb_error *error);
    const void *job;
    const char *wanted; /* for the refusal */
    int draws;
    size_t scratch_size; /* as in mb_pipeline */
    void (*free_scratch)(void *scratch);
} case_trial;

minebase_status case_pool_try(const case_pool *pool, const case_trial *trial, mb_error *error);

#endif
