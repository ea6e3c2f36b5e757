/* Item i has a random stream of its own, so it is the same whoever computes it and whatever comes
 * before it. Every item is judged, and the judge's verdict is its label. */
#include "dataset/sample.h"

#include "answer/solve.h"
#include "dataset/draw.h"
#include "sample/near_miss.h"

/* Sampling costs far more than writing, so units are kept short for the threads to share. */
enum { MAX_UNIT_ITEMS = 64, FALSE_IMPOSSIBLE_ONE_IN = 6 };

typedef struct {
    stream stream;
    const sample_recipe *recipe;
    case_pool pools[CASES_ALL + 1];
    uint64_t unit_items;
} sample_job;

typedef struct {
    mb_prover prover;
    mb_verdict verdict;
    mb_board board;
    mb_sampler sampler;
} workspace;

static void judge_board(workspace *work, const item *it)
{
    mb_verdict_clear(&work->verdict);
    mb_judge_board(&work->board, it->asked.mines, it->click, &work->verdict);
}

/* Turns the item's right answer into a wrong one. */
static minebase_status spoil(workspace *work, item *it, mb_random *random, mb_error *error)
{
    if (!it->solvable) {
        mb_sample_for_impossible(&work->sampler, it->asked, it->click, random, &work->board);
        it->cells = &work->board;
        judge_board(work, it);
        return MINEBASE_OK;
    }
    if (mb_random_below(random, FALSE_IMPOSSIBLE_ONE_IN) == 0) {
        it->cells = NULL;
        return mb_judge_impossible(&work->prover, it->asked, it->click, &work->board,
                                   &work->verdict, error);
    }
    while (work->verdict.fault == MINEBASE_FAULT_NONE) { /* a board that survives takes another */
        mb_make_mistake(&work->board, it->asked.mines, random);
        judge_board(work, it);
    }
    return MINEBASE_OK;
}

static minebase_status make_item(const sample_job *job, workspace *work, uint64_t index, item *it,
                                 mb_error *error)
{
    const sample_recipe *const recipe = job->recipe;
    mb_random random = mb_random_stream(recipe->seed, index);
    const bool is_impossible = mb_random_chance(&random, recipe->impossible);
    const bool is_wrong = mb_random_chance(&random, recipe->wrong);
    const case_kind kind = is_impossible ? CASES_IMPOSSIBLE : CASES_SOLVABLE;

    const case_pool *const pool = &job->pools[recipe->sets_impossible ? kind : CASES_ALL];
    *it = (item){.asked = case_pool_draw(pool, &random), .click = pool->selection->click};
    MB_TRY(mb_solve_at_random(&work->prover, &work->sampler, it->asked, it->click, &random,
                              &work->board, &it->solvable, error));
    it->cells = it->solvable ? &work->board : NULL;
    mb_verdict_clear(&work->verdict);
    if (is_wrong)
        MB_TRY(spoil(work, it, &random, error));
    it->fault = work->verdict.fault;
    return MINEBASE_OK;
}

static minebase_status produce(void *context, void *scratch, uint64_t unit, mb_buffer *result,
                               mb_error *error)
{
    const sample_job *const job = context;
    const uint64_t first = job->stream.first + unit * job->unit_items;
    const uint64_t end = MB_MIN(first + job->unit_items, job->stream.end);
    for (uint64_t index = first; index < end; index++) {
        item it;
        MB_TRY(make_item(job, scratch, index, &it, error));
        MB_TRY(stream_add(&job->stream, index, &it, result, error));
    }
    return MINEBASE_OK;
}

static void free_workspace(void *scratch)
{
    mb_prover_free(&((workspace *)scratch)->prover);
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
    const mb_shape largest = {d->selection.rows.high, d->selection.cols.high};
    sample_job job = {.recipe = recipe};
    stream_init(&job.stream, d, recipe->count);
    job.stream.doc.has_faults = true;
    job.unit_items = MB_MIN(stream_unit_items(&job.stream, largest), MAX_UNIT_ITEMS);
    const mb_pipeline pipeline = {
        .units = (job.stream.doc.count + job.unit_items - 1) / job.unit_items,
        .produce = produce,
        .producer = &job,
        .scratch_size = sizeof(workspace),
        .free_scratch = free_workspace,
        .bytes_per_thread = mb_proof_bytes(MB_MAX(largest.rows, largest.cols)),
    };
    minebase_status status = fill_pools(&job, &d->selection, error);
    if (status == MINEBASE_OK)
        status = stream_run(&job.stream, pipeline, error);
    for (size_t i = 0; i < MB_COUNT(job.pools); i++)
        case_pool_free(&job.pools[i]);
    return status;
}
