/* Random puzzles, each from a uniformly drawn board. As in a sample, puzzle i has a random stream
 * of its own. */
#include "base/humanize.h"
#include "dataset/draw.h"
#include "dataset/puzzle_maker.h"
#include "dataset/recipe.h"
#include "verify/grader.h"

_Static_assert((int)MB_MAX_SOLUTIONS < (int)MB_MAX_COMPLETIONS,
               "one more than the most is counted");

/* A level can be rare, so a trial with levels gets more draws. Its budget is GRADED_TRIAL_CELLS
 * cells in all, since small grids are quick. */
enum { TRIAL_DRAWS = 300, GRADED_TRIAL_CELLS = 1 << 17, MAX_GRADED_DRAWS = 4000 };

typedef struct {
    minebase_dataset dataset;
    mb_case_pool pool;
} puzzles;

typedef struct {
    mb_puzzle_maker maker;
    mb_board board;
} puzzle_workspace;

static minebase_status draw_in_split(const minebase_dataset *dataset, mb_case c, mb_random *random,
                                     mb_board *board, bool *found, mb_error *error)
{
    *found = false;
    for (int tries = 0; tries < MB_SPLIT_TRIES && !*found; tries++) {
        MB_TRY(mb_uniform_draw(dataset->uniform, c, random, board, error));
        *found = mb_selection_has_layout(&dataset->selection, board);
    }
    return MINEBASE_OK;
}

/* If a dataset has both solvable and impossible puzzles, each item makes both a puzzle and its
 * twin, and then picks one. So the number of givens has the same distribution in both kinds. */
static minebase_status try_case(const minebase_dataset *dataset, mb_case c, bool is_impossible,
                                void *workspace, mb_random *random, mb_item *it, bool *found,
                                mb_error *error)
{
    const minebase_recipe *const recipe = &dataset->recipe;
    puzzle_workspace *const work = workspace;
    MB_TRY(draw_in_split(dataset, c, random, &work->board, found, error));
    if (!*found)
        return MINEBASE_OK;

    mb_puzzle_maker *const maker = &work->maker;
    maker->random = random;
    maker->automaton = &dataset->uniform->automata.of_width[mb_width_of(c)];
    maker->selection = &dataset->selection;
    maker->levels = recipe->level;
    MB_TRY(mb_puzzle_make(maker, &work->board, c.mines, (uint32_t)recipe->solutions, error));
    if (recipe->impossible < 1)
        MB_TRY(mb_puzzle_is_wanted(maker, &work->board, found, error));
    if (*found && recipe->impossible > 0)
        MB_TRY(mb_puzzle_make_twin(maker, &work->board, found, error));

    const mb_puzzle *const made = is_impossible ? &maker->twin : &maker->solvable;
    *it = (mb_item){.asked = c,
                    .solvable = true,
                    .cells = is_impossible ? NULL : &work->board,
                    .puzzle = &made->givens,
                    .solutions = made->solutions,
                    .level = made->level};
    return MINEBASE_OK;
}

static minebase_status make(const minebase_dataset *dataset, void *workspace, uint64_t index,
                            mb_item *it, mb_error *error)
{
    const puzzles *const p = (const puzzles *)dataset;
    mb_random random = mb_item_stream(&dataset->recipe, index);
    const bool is_impossible = mb_random_chance(&random, dataset->recipe.impossible);
    for (bool found = false; !found;)
        MB_TRY(try_case(dataset, mb_case_pool_draw(&p->pool, &random), is_impossible, workspace,
                        &random, it, &found, error));
    return MINEBASE_OK;
}

static void free_workspace(void *workspace)
{
    mb_buffer_free(&((puzzle_workspace *)workspace)->maker.completer.scratch);
}

static void close_puzzles(minebase_dataset *dataset)
{
    free(((puzzles *)dataset)->pool.shapes);
}

/* Twice the size, since realloc may hold the old block and the new one at once. */
static size_t scratch_bytes(const mb_selection *chosen)
{
    const mb_shape largest = {chosen->rows.high, chosen->cols.high};
    const int scarcer = MB_MIN(chosen->mines.high, mb_cell_count(largest) / 2);
    return 2 * mb_completions_bytes(MB_MIN(largest.rows, largest.cols), scarcer);
}

static minebase_status run_trial(const puzzles *p, minebase_effort effort, mb_error *error)
{
    const bool is_impossible = p->dataset.recipe.impossible > 0;
    const mb_selection *const chosen = p->pool.selection;
    const mb_range *const levels = p->dataset.recipe.level;
    mb_phrase wanted = {0};
    mb_case_trial trial = {try_case, is_impossible, wanted.text, TRIAL_DRAWS};
    mb_phrase_add(&wanted, "", is_impossible ? "impossible puzzle" : "puzzle");
    if (levels) {
        mb_phrase_add(&wanted, " of level ", mb_grouped((uint64_t)levels->low).text);
        if (levels->high > levels->low)
            mb_phrase_add(&wanted, " to ", mb_grouped((uint64_t)levels->high).text);
        trial.draws =
            MB_MIN(GRADED_TRIAL_CELLS / (chosen->rows.high * chosen->cols.high), MAX_GRADED_DRAWS);
    }
    return mb_case_pool_try(&p->pool, &p->dataset, &trial, effort, error);
}

static minebase_status check_gradable(mb_shape largest, uint64_t solutions, mb_error *error)
{
    if (solutions > 1)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "a puzzle has a level only if reasoning can fill its grid, so --level "
                       "cannot go with --solutions above 1");
    if (mb_cell_count(largest) > MB_MAX_GRADED_CELLS)
        return MB_FAIL(error, MINEBASE_TOO_LARGE,
                       "--level covers grids of up to %d cells, and %dx%d has %d",
                       MB_MAX_GRADED_CELLS, largest.rows, largest.cols, mb_cell_count(largest));
    return MINEBASE_OK;
}

static minebase_status open_puzzles(minebase_dataset *dataset, minebase_effort effort,
                                    mb_error *error)
{
    puzzles *const p = (puzzles *)dataset;
    const minebase_recipe *const recipe = &dataset->recipe;
    const mb_selection *const chosen = &dataset->selection;
    const mb_shape largest = {chosen->rows.high, chosen->cols.high};
    if (recipe->level)
        MB_TRY(check_gradable(largest, recipe->solutions, error));
    MB_TRY(mb_completions_check(largest, error));
    MB_TRY(mb_case_pool_fill(&p->pool, chosen, MB_CASES_SOLVABLE, error));
    MB_TRY(mb_uniform_open(&dataset->uniform, chosen, effort, error));
    dataset->spare_bytes = dataset->uniform->spare_bytes;
    dataset->workspace_growth = scratch_bytes(chosen);
    const bool needs_trial =
        recipe->impossible > 0 || recipe->level || mb_selection_filters_layouts(chosen);
    return needs_trial ? run_trial(p, effort, error) : MINEBASE_OK;
}

/* Puzzles split by layout, so every split has the same cases. */
static minebase_status change_split(minebase_dataset *dataset, mb_error *error)
{
    return run_trial((const puzzles *)dataset, (minebase_effort){0}, error);
}

const mb_dataset_kind mb_puzzles = {
    .size = sizeof(puzzles),
    .open = open_puzzles,
    .close = close_puzzles,
    .change_split = change_split,
    .make = make,
    .workspace_size = sizeof(puzzle_workspace),
    .free_workspace = free_workspace,
};
