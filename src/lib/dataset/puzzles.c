/* As in a sample, puzzle i has a random stream of its own. */
#include "dataset/puzzles.h"

#include "dataset/draw.h"
#include "dataset/puzzle_maker.h"
#include "dataset/uniform.h"

_Static_assert((int)MB_MAX_SOLUTIONS < (int)MB_MAX_COMPLETIONS,
               "one more than the most is counted");

enum { LAYOUT_TRIES = 64, TRIAL_DRAWS = 300 };

typedef struct {
    mb_dataset dataset;
    mb_puzzle_recipe recipe;
    mb_case_pool pool;
    mb_uniform_sampler *uniform;
} puzzles;

typedef struct {
    mb_puzzle_maker maker;
    mb_board board;
} puzzle_workspace;

/* A puzzle with one solution goes to the split of that layout. Any other could come of layouts in
 * different splits, so its givens must belong to the split as well. */
static minebase_status try_case(const mb_dataset *dataset, mb_case c, bool is_impossible,
                                void *workspace, mb_random *random, mb_item *it, bool *found,
                                mb_error *error)
{
    const puzzles *const p = (const puzzles *)dataset;
    const mb_selection *const chosen = p->pool.selection;
    puzzle_workspace *const work = workspace;
    mb_puzzle_maker *const maker = &work->maker;
    *found = false;
    for (int tries = 0; tries < LAYOUT_TRIES && !*found; tries++) {
        MB_TRY(mb_uniform_draw(p->uniform, c, random, &work->board, error));
        *found = mb_selection_has_layout(chosen, &work->board);
    }
    if (!*found)
        return MINEBASE_OK;

    const uint32_t most = (uint32_t)p->recipe.solutions;
    maker->random = random;
    maker->automaton = &p->uniform->automata.of_width[mb_width_of(c)];
    MB_TRY(is_impossible
               ? mb_puzzle_make_impossible(maker, &work->board, c.mines, most, found, error)
               : mb_puzzle_make(maker, &work->board, c.mines, most, error));
    if (*found && maker->solutions != 1 && mb_selection_sifts_layouts(chosen))
        *found = mb_split_of_puzzle(&maker->puzzle) == chosen->split;
    *it = (mb_item){.asked = c,
                    .solvable = true,
                    .cells = is_impossible ? NULL : &work->board,
                    .puzzle = &maker->puzzle,
                    .solutions = maker->solutions};
    return MINEBASE_OK;
}

static minebase_status make(const mb_dataset *dataset, void *workspace, uint64_t index, mb_item *it,
                            mb_error *error)
{
    const puzzles *const p = (const puzzles *)dataset;
    mb_random random = mb_random_stream(p->recipe.seed, index);
    const bool is_impossible = mb_random_chance(&random, p->recipe.impossible);
    for (bool found = false; !found;)
        MB_TRY(try_case(dataset, mb_case_pool_draw(&p->pool, &random), is_impossible, workspace,
                        &random, it, &found, error));
    return MINEBASE_OK;
}

static void free_workspace(void *workspace)
{
    mb_buffer_free(&((puzzle_workspace *)workspace)->maker.scratch);
}

static void close_puzzles(mb_dataset *dataset)
{
    puzzles *const p = (puzzles *)dataset;
    mb_uniform_close(p->uniform);
    mb_case_pool_free(&p->pool);
    free(p);
}

/* A scratch that grows may hold its old bytes and its new ones at once. */
static size_t scratch_bytes(const mb_selection *chosen)
{
    const mb_shape largest = {chosen->rows.high, chosen->cols.high};
    const int scarcer = MB_MIN(chosen->mines.high, mb_cell_count(largest) / 2);
    return 2 * mb_completions_bytes(MB_MIN(largest.rows, largest.cols), scarcer);
}

static minebase_status try_kind(const puzzles *p, bool is_impossible, mb_error *error)
{
    const mb_case_trial trial = {try_case, is_impossible,
                                 is_impossible ? "impossible puzzle" : "puzzle", TRIAL_DRAWS};
    return mb_case_pool_try(&p->pool, &p->dataset, &trial, error);
}

minebase_status mb_puzzles_open(mb_dataset **dataset, const mb_selection *chosen,
                                mb_puzzle_recipe recipe, minebase_effort effort, mb_error *error)
{
    puzzles *const p = calloc(1, sizeof *p);
    *dataset = (mb_dataset *)p;
    if (!p)
        return MB_FAIL_MEMORY(error);
    p->dataset = (mb_dataset){.count = recipe.count,
                              .make = make,
                              .workspace_size = sizeof(puzzle_workspace),
                              .free_workspace = free_workspace,
                              .close = close_puzzles};
    p->recipe = recipe;
    MB_TRY(mb_completions_check((mb_shape){chosen->rows.high, chosen->cols.high}, error));
    MB_TRY(mb_case_pool_fill(&p->pool, chosen, MB_CASES_SOLVABLE, error));
    MB_TRY(mb_uniform_open(&p->uniform, chosen, effort, error));
    p->dataset.spare_bytes = p->uniform->spare_bytes;
    p->dataset.workspace_growth = scratch_bytes(chosen);
    if (recipe.impossible > 0)
        MB_TRY(try_kind(p, true, error));
    if (recipe.impossible < 1 && mb_selection_sifts_layouts(chosen))
        MB_TRY(try_kind(p, false, error));
    return MINEBASE_OK;
}
