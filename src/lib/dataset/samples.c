/* Random cases with varied answers, right and wrong. Item i has a random stream of its own, so it
 * is the same whoever computes it and whatever comes before it. */
#include "answer/public_board.h"
#include "dataset/draw.h"
#include "dataset/recipe.h"
#include "dataset/sample_item.h"
#include "solver/rule.h"

/* Grown boards often repeat on small and narrow shapes, and there uniform draws are cheap. */
enum { MAX_DEFAULT_UNIFORM_BYTES = 512 * 1000 * 1000 };

typedef struct {
    minebase_dataset dataset;
    mb_case_pool pools[MB_CASES_ALL + 1];
} samples;

/* Some case of the pool must have this verdict. */
static mb_case draw_with_verdict(const mb_case_pool *pool, bool solvable, mb_random *random)
{
    for (;;) {
        const mb_case c = mb_case_pool_draw(pool, random);
        if (mb_is_solvable(c, pool->selection->click) == solvable)
            return c;
    }
}

/* Most solvable cases have layouts in every split, but an impossible case lies in just one. So a
 * case that yields nothing in this split is replaced by another that is equally solvable or
 * impossible, which gives all splits the same share of impossible items. A hard sample redraws from
 * the whole pool, since in any split its impossible cases seldom yield an item. */
static minebase_status make(const minebase_dataset *dataset, void *workspace, uint64_t index,
                            mb_item *it, mb_error *error)
{
    const samples *const s = (const samples *)dataset;
    const minebase_recipe *const recipe = &dataset->recipe;
    mb_random random = mb_item_stream(recipe, index);
    const bool is_impossible = mb_random_chance(&random, recipe->impossible);
    const bool is_wrong = mb_random_chance(&random, recipe->wrong);
    const mb_case_kind kind = is_impossible ? MB_CASES_IMPOSSIBLE : MB_CASES_SOLVABLE;
    const bool has_share = recipe->impossible != MINEBASE_NO_SHARE;
    const mb_case_pool *const pool = &s->pools[has_share ? kind : MB_CASES_ALL];
    bool found = false;
    for (int misses = 0; !found; misses++) {
        const bool keeps_verdict = misses > 0 && misses < MB_SPLIT_TRIES && !recipe->hard;
        const mb_case c = keeps_verdict ? draw_with_verdict(pool, it->solvable, &random)
                                        : mb_case_pool_draw(pool, &random);
        MB_TRY(mb_sample_item(dataset, c, is_wrong, workspace, &random, it, &found, error));
    }
    return MINEBASE_OK;
}

static void free_workspace(void *workspace)
{
    mb_prover_free(&((mb_sample_workspace *)workspace)->prover);
}

static void close_samples(minebase_dataset *dataset)
{
    samples *const s = (samples *)dataset;
    for (size_t i = 0; i < MB_COUNT(s->pools); i++)
        free(s->pools[i].shapes);
}

/* Large boards get fewer draws, so that a refusal comes within seconds. Impossible cases get more,
 * because only one in ten of them is in a small split. */
static int trial_draws(const mb_case_pool *pool)
{
    enum { CELLS = 1 << 20, MAX_DRAWS = 2000, MIN_DRAWS = 30, MIN_IMPOSSIBLE_DRAWS = 200 };
    const int draws = CELLS / (pool->selection->rows.high * pool->selection->cols.high);
    return MB_MIN(
        MB_MAX(draws, pool->kind == MB_CASES_IMPOSSIBLE ? MIN_IMPOSSIBLE_DRAWS : MIN_DRAWS),
        MAX_DRAWS);
}

static minebase_status run_trials(const samples *s, minebase_effort effort, mb_error *error)
{
    const minebase_recipe *const recipe = &s->dataset.recipe;
    if (!recipe->hard && !mb_selection_filters_layouts(&s->dataset.selection))
        return MINEBASE_OK;
    const char *const wanted = recipe->hard ? "board with separate openings" : "answer";
    for (const mb_case_pool *pool = s->pools; pool < s->pools + MB_COUNT(s->pools); pool++) {
        if (pool->count == 0)
            continue;
        const mb_case_trial trial = {mb_sample_item, recipe->wrong > 0, wanted, trial_draws(pool)};
        MB_TRY(mb_case_pool_try(pool, &s->dataset, &trial, effort, error));
    }
    return MINEBASE_OK;
}

static minebase_status fill_pools(samples *s, mb_error *error)
{
    const minebase_recipe *const recipe = &s->dataset.recipe;
    const mb_selection *const chosen = &s->dataset.selection;
    if (recipe->impossible == MINEBASE_NO_SHARE)
        return mb_case_pool_fill(&s->pools[MB_CASES_ALL], chosen, MB_CASES_ALL, error);
    if (recipe->impossible > 0)
        MB_TRY(
            mb_case_pool_fill(&s->pools[MB_CASES_IMPOSSIBLE], chosen, MB_CASES_IMPOSSIBLE, error));
    if (recipe->impossible < 1)
        MB_TRY(mb_case_pool_fill(&s->pools[MB_CASES_SOLVABLE], chosen, MB_CASES_SOLVABLE, error));
    return MINEBASE_OK;
}

/* The choice ignores the machine, so that a seed gives the same boards on any. It ignores the split
 * too, so that all three have the same sampler. */
static bool draws_uniformly(const minebase_recipe *recipe)
{
    if (recipe->uniform || recipe->grown)
        return recipe->uniform;
    mb_selection whole = mb_recipe_selection(recipe);
    whole.split = MINEBASE_SPLIT_ALL;
    return mb_uniform_fits(&whole, MAX_DEFAULT_UNIFORM_BYTES);
}

static minebase_status open_uniform(minebase_dataset *dataset, minebase_effort effort,
                                    mb_error *error)
{
    const minebase_recipe *const recipe = &dataset->recipe;
    const mb_selection *const chosen = &dataset->selection;
    const minebase_status status =
        recipe->wide ? mb_uniform_open_wide(&dataset->uniform, chosen, effort, error)
                     : mb_uniform_open(&dataset->uniform, chosen, effort, error);
    if (status != MINEBASE_TOO_LARGE)
        return status;
    if (recipe->uniform && !recipe->wide)
        mb_uniform_suggest_wide(chosen, effort, error);
    return MB_FAIL(error, status, "%s; --grown grows the boards instead, in little memory",
                   error->message);
}

static minebase_status open_samples(minebase_dataset *dataset, minebase_effort effort,
                                    mb_error *error)
{
    samples *const s = (samples *)dataset;
    const mb_selection *const chosen = &dataset->selection;
    dataset->workspace_growth = mb_proof_bytes(MB_MAX(chosen->rows.high, chosen->cols.high));
    MB_TRY(fill_pools(s, error));
    if (draws_uniformly(&dataset->recipe)) {
        MB_TRY(open_uniform(dataset, effort, error));
        dataset->spare_bytes = MB_MIN(dataset->uniform->spare_bytes, MB_PIPELINE_BYTES);
    }
    return run_trials(s, effort, error);
}

static minebase_status change_split(minebase_dataset *dataset, mb_error *error)
{
    samples *const s = (samples *)dataset;
    MB_TRY(fill_pools(s, error));
    return run_trials(s, (minebase_effort){0}, error);
}

const mb_dataset_kind mb_samples = {
    .size = sizeof(samples),
    .open = open_samples,
    .close = close_samples,
    .change_split = change_split,
    .make = make,
    .workspace_size = sizeof(mb_sample_workspace),
    .free_workspace = free_workspace,
};

static minebase_status give_first_board(const minebase_dataset *dataset, minebase_board **board,
                                        mb_error *error)
{
    mb_sample_workspace *const workspace = malloc(sizeof *workspace);
    if (!workspace)
        return MB_FAIL_MEMORY(error);
    workspace->prover = (mb_prover){0};
    mb_item it;
    minebase_status status = make(dataset, workspace, 0, &it, error);
    if (status == MINEBASE_OK && it.cells)
        status = mb_public_board_new(it.asked, it.cells, board);
    mb_workspace_free(dataset, workspace);
    return status;
}

minebase_status minebase_sample(int rows, int cols, int mines, const minebase_cell *click,
                                uint64_t seed, minebase_board **board)
{
    mb_error error;
    *board = NULL;
    MB_TRY(mb_click_validate((mb_case){rows, cols, mines}, click, &error));
    minebase_recipe recipe = mb_recipe_of(MINEBASE_SAMPLES);
    recipe.rows = (mb_range){rows, rows};
    recipe.cols = (mb_range){cols, cols};
    recipe.mines = (mb_range){mines, mines};
    recipe.click = click;
    recipe.count = 1;
    recipe.seed = seed;
    recipe.grown = true;
    minebase_dataset *dataset = NULL;
    minebase_status status = minebase_dataset_open(&recipe, NULL, &dataset, NULL, 0);
    if (status == MINEBASE_OK)
        status = give_first_board(dataset, board, &error);
    minebase_dataset_close(dataset);
    return status;
}
