/* As in a sample, puzzle i has a random stream of its own. */
#include "export/puzzles.h"

#include "export/draw.h"
#include "export/puzzle_maker.h"
#include "export/uniform.h"
#include "writers/puzzle.h"

_Static_assert((int)MAX_SOLUTIONS < (int)MB_MAX_COMPLETIONS, "one more than the most is counted");

enum { MOST_IN_UNIT = 2, LAYOUT_TRIES = 64, TRIAL_DRAWS = 300 };

typedef struct {
    const puzzle_recipe *recipe;
    case_pool pool;
    uniform_sampler *uniform;
} puzzles_job;

typedef struct {
    const puzzles_job *job;
    bool is_impossible;
} puzzle_order;

typedef struct {
    puzzle_maker maker;
    mb_board board;
} workspace;

/* A puzzle with one solution goes to the split of that layout. Any other could come of layouts in
 * different splits, so its givens must belong to the split as well. */
static minebase_status try_case(const void *context, const case_pool *pool, void *scratch,
                                mb_random *random, bool *found, mb_error *error)
{
    const puzzle_order *const order = context;
    const puzzles_job *const job = order->job;
    const selection *const chosen = pool->selection;
    workspace *const work = scratch;
    puzzle_maker *const maker = &work->maker;
    const mb_case c = case_pool_draw(pool, random);
    *found = false;
    for (int tries = 0; tries < LAYOUT_TRIES && !*found; tries++) {
        MB_TRY(uniform_draw(job->uniform, c, random, &work->board, error));
        *found = selection_has_layout(chosen, &work->board);
    }
    if (!*found)
        return MINEBASE_OK;

    const uint32_t most = (uint32_t)job->recipe->solutions;
    maker->random = random;
    maker->automaton = &job->uniform->automata.of_width[mb_width_of(c)];
    MB_TRY(order->is_impossible
               ? puzzle_make_impossible(maker, &work->board, c.mines, most, found, error)
               : puzzle_make(maker, &work->board, c.mines, most, error));
    if (*found && maker->solutions != 1 && selection_sifts_layouts(chosen))
        *found = split_of_puzzle(&maker->puzzle) == chosen->split;
    return MINEBASE_OK;
}

static minebase_status append(const void *context, void *scratch, uint64_t index, mb_buffer *result,
                              mb_error *error)
{
    const puzzles_job *const job = context;
    workspace *const work = scratch;
    mb_random random = mb_random_stream(job->recipe->seed, index);
    const puzzle_order order = {job, mb_random_chance(&random, job->recipe->impossible)};
    for (bool found = false; !found;)
        MB_TRY(try_case(&order, &job->pool, work, &random, &found, error));
    puzzle_write(result, work->maker.question.asked, &work->maker.puzzle, work->maker.solutions,
                 order.is_impossible ? NULL : &work->board);
    return MINEBASE_OK;
}

static void free_workspace(void *scratch)
{
    mb_buffer_free(&((workspace *)scratch)->maker.scratch);
}

static minebase_status try_kind(const puzzles_job *job, bool is_impossible, mb_error *error)
{
    const puzzle_order order = {job, is_impossible};
    const case_trial trial = {try_case,
                              &order,
                              is_impossible ? "impossible puzzle" : "puzzle",
                              TRIAL_DRAWS,
                              sizeof(workspace),
                              free_workspace};
    return case_pool_try(&job->pool, &trial, error);
}

static minebase_status run(puzzles_job *job, dataset *d, mb_error *error)
{
    const selection *const chosen = &d->selection;
    MB_TRY(mb_completions_check((mb_shape){chosen->rows.high, chosen->cols.high}, error));
    MB_TRY(case_pool_fill(&job->pool, chosen, CASES_SOLVABLE, error));
    MB_TRY(uniform_open(&job->uniform, chosen, d->effort, error));
    if (job->recipe->impossible > 0)
        MB_TRY(try_kind(job, true, error));
    if (job->recipe->impossible < 1 && selection_sifts_layouts(chosen))
        MB_TRY(try_kind(job, false, error));
    const item_maker maker = {append, job, MOST_IN_UNIT, .scratch_size = sizeof(workspace),
                              .free_scratch = free_workspace};
    stream s;
    stream_init(&s, d, job->recipe->count);
    return stream_run_items(&s, &maker, error);
}

minebase_status dataset_puzzles(dataset *d, const puzzle_recipe *recipe, mb_error *error)
{
    puzzles_job job = {.recipe = recipe};
    const minebase_status status = run(&job, d, error);
    uniform_close(job.uniform);
    case_pool_free(&job.pool);
    return status;
}
