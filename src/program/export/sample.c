/* Item i has a random stream of its own, so it is the same whoever computes it and whatever comes
 * before it. */
#include "export/sample.h"

#include "export/draw.h"
#include "export/sample_item.h"

enum { MOST_IN_UNIT = 64 };

typedef struct {
    stream stream;
    const sample_recipe *recipe;
    sample_style style;
    case_pool pools[CASES_ALL + 1];
} sample_job;

static minebase_status append(const void *context, void *scratch, uint64_t index, mb_buffer *result,
                              mb_error *error)
{
    const sample_job *const job = context;
    const sample_recipe *const recipe = job->recipe;
    mb_random random = mb_random_stream(recipe->seed, index);
    const bool is_impossible = mb_random_chance(&random, recipe->impossible);
    const bool is_wrong = mb_random_chance(&random, recipe->wrong);
    const case_kind kind = is_impossible ? CASES_IMPOSSIBLE : CASES_SOLVABLE;
    const case_pool *const pool = &job->pools[recipe->sets_impossible ? kind : CASES_ALL];

    item it;
    for (bool found = false; !found;)
        MB_TRY(sample_item(&job->style, scratch, case_pool_draw(pool, &random), is_wrong, &random,
                           &it, &found, error));
    return stream_add(&job->stream, index, &it, result, error);
}

static void free_workspace(void *scratch)
{
    mb_prover_free(&((sample_workspace *)scratch)->prover);
}

/* Large boards get fewer, so that a refusal comes within seconds. Only one impossible case in ten
 * is in a small split, so those get more. */
static int trial_draws(const case_pool *pool)
{
    enum { CELLS = 1 << 20, MOST = 2000, FEWEST = 30, FEWEST_IMPOSSIBLE = 200 };
    const int draws = CELLS / (pool->selection->rows.high * pool->selection->cols.high);
    return MB_MIN(MB_MAX(draws, pool->kind == CASES_IMPOSSIBLE ? FEWEST_IMPOSSIBLE : FEWEST), MOST);
}

static minebase_status try_case(const void *context, const case_pool *pool, void *scratch,
                                mb_random *random, bool *found, mb_error *error)
{
    const sample_job *const job = context;
    item it;
    return sample_item(&job->style, scratch, case_pool_draw(pool, random), job->recipe->wrong > 0,
                       random, &it, found, error);
}

static minebase_status try_pools(const sample_job *job, mb_error *error)
{
    const char *const wanted = job->style.is_hard ? "board that only a flood exposes" : "answer";
    for (const case_pool *pool = job->pools; pool <= &job->pools[CASES_ALL]; pool++) {
        if (pool->count == 0)
            continue;
        const case_trial trial = {
            try_case, job, wanted, trial_draws(pool), sizeof(sample_workspace), free_workspace};
        MB_TRY(case_pool_try(pool, &trial, error));
    }
    return MINEBASE_OK;
}

static minebase_status fill_pools(sample_job *job, const selection *chosen, mb_error *error)
{
    const sample_recipe *const recipe = job->recipe;
    if (!recipe->sets_impossible)
        return case_pool_fill(&job->pools[CASES_ALL], chosen, CASES_ALL, error);
    if (recipe->impossible > 0)
        MB_TRY(case_pool_fill(&job->pools[CASES_IMPOSSIBLE], chosen, CASES_IMPOSSIBLE, error));
    if (recipe->impossible < 1)
        MB_TRY(case_pool_fill(&job->pools[CASES_SOLVABLE], chosen, CASES_SOLVABLE, error));
    return MINEBASE_OK;
}

minebase_status dataset_sample(dataset *d, const sample_recipe *recipe, mb_error *error)
{
    const selection *const chosen = &d->selection;
    sample_job job = {.recipe = recipe};
    stream_init(&job.stream, d, recipe->count);
    job.stream.doc.has_faults = true;
    const item_maker maker = {
        append,
        &job,
        MOST_IN_UNIT,
        .scratch_size = sizeof(sample_workspace),
        .free_scratch = free_workspace,
        .bytes_per_thread = mb_proof_bytes(MB_MAX(chosen->rows.high, chosen->cols.high)),
    };
    uniform_sampler *uniform = NULL;
    minebase_status status = fill_pools(&job, chosen, error);
    if (status == MINEBASE_OK && recipe->is_uniform)
        status = uniform_open(&uniform, chosen, d->effort, error);
    job.style = (sample_style){chosen, uniform, recipe->is_hard};
    if (status == MINEBASE_OK && (recipe->is_hard || selection_sifts_layouts(chosen)))
        status = try_pools(&job, error);
    if (status == MINEBASE_OK)
        status = stream_run_items(&job.stream, &maker, error);
    uniform_close(uniform);
    for (size_t i = 0; i < MB_COUNT(job.pools); i++)
        case_pool_free(&job.pools[i]);
    return status;
}
